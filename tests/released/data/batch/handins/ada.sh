echo "Case 1: 9"
