task: "The fewest coins that pay a sum, or -1. The kinds of coin are distinct."
bug: "Each kind of coin is used at most once."
least: 3
read: |
  def read(r):
      n, _ = r.ints(n=(1, 50), total=(1, 2000))
      r.array("coins", n, 1, 2000, distinct=True)
gen: |
  n = randint(4, 8)
  print(n, randint(10, 80))
  print(*sample(range(1, 40), n))
input: |
  n, total = map(int, input().split())
  coins = list(map(int, input().split()))
brute: |
  sums, used = {0}, 0
  while sums and total not in sums:
      sums, used = {s + c for s in sums for c in coins if s + c <= total}, used + 1
  print(used if sums else -1)
right: |
  best = [0] + [10**9] * total
  for c in coins:
      for s in range(c, total + 1):
          best[s] = min(best[s], best[s - c] + 1)
  print(best[total] if best[total] < 10**9 else -1)
wrong:
  replace: "range(c, total + 1)"
  with: "range(total, c - 1, -1)"
