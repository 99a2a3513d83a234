set -e
file=$(mktemp /tmp/sampleXXXXXX)
trap 'rm "$file"' EXIT
tr ' ' '\n' | sort -n > "$file"
cp -p "$file" copy
sed -i 's/^/0/' copy
touch copy
cat > add <<'SCRIPT'
#!/bin/sh
awk '{ sum += $1 } END { print sum }' "$1"
SCRIPT
chmod +x add
timeout 10 ./add <(cat copy)
