task: "Is n prime?"
bug: "Trial division stops short of the square root."
least: 1
read: |
  def read(r):
      r.integer("n", 1, 10**6)
gen: |
  print(randint(1, 300))
input: |
  n = int(input())
brute: |
  print("YES" if sum(n % d == 0 for d in range(1, n + 1)) == 2 else "NO")
right: |
  d = 2
  while d * d <= n and n % d:
      d += 1
  print("YES" if n > 1 and d * d > n else "NO")
wrong:
  replace: "d * d > n"
  with: "d * d >= n"
