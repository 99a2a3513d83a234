read -r t; read -r n; read -r a
printf "Case 1: "; printf "%s\n" $a | sort -n | tail -1
