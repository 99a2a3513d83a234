task: "The greatest sum of a non-empty run."
bug: "The sum is kept in 32 bits."
least: 4
read: |
  def read(r):
      r.array("a", r.integer("n", 1, 10**5), -10**9, 10**9)
gen: |
  n = randint(5, 14)
  print(n)
  print(*(randint(-10**9, 10**9) for _ in range(n)))
input: |
  n = int(input())
  a = list(map(int, input().split()))
brute: |
  print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
right: |
  best = run = a[0]
  for x in a[1:]:
      run = max(x, run + x)
      best = max(best, run)
  print(best)
wrong:
  replace: "run + x)"
  with: "(run + x + 2**31) % 2**32 - 2**31)"
