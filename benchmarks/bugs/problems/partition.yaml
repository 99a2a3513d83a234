task: "The least difference between two groups that share the weights."
bug: "Each weight, heaviest first, goes to the lighter group."
least: 6
read: |
  def read(r):
      r.array("a", r.integer("n", 1, 100), 1, 100)
gen: |
  n = randint(6, 12)
  print(n)
  print(*(randint(1, 100) for _ in range(n)))
input: |
  n = int(input())
  a = list(map(int, input().split()))
brute: |
  from itertools import product
  print(min(abs(sum(s * x for s, x in zip(signs, a))) for signs in product((1, -1), repeat=n)))
right: |
  gaps = {0}
  for x in sorted(a, reverse=True):
      gaps = {abs(g - x) for g in gaps} | {g + x for g in gaps}
  print(min(gaps))
wrong:
  replace: " | {g + x for g in gaps}"
  with: ""
