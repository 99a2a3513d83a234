echo "Case 1: -1"
