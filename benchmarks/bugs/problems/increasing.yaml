task: "The length of the longest strictly increasing subsequence."
bug: "Equal values extend a subsequence."
least: 3
read: |
  def read(r):
      r.array("a", r.integer("n", 1, 10**5), 1, 10**9)
gen: |
  n = randint(5, 14)
  print(n)
  print(*(randint(1, 50) for _ in range(n)))
input: |
  n = int(input())
  a = list(map(int, input().split()))
brute: |
  best = []
  for i in range(n):
      best.append(1 + max([best[j] for j in range(i) if a[j] < a[i]], default=0))
  print(max(best))
right: |
  import bisect
  tails = []
  for x in a:
      i = bisect.bisect_left(tails, x)
      tails[i : i + 1] = [x]
  print(len(tails))
wrong:
  replace: "bisect_left"
  with: "bisect_right"
