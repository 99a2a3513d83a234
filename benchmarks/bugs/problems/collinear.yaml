task: "The most of some distinct points that lie on one line."
bug: "Opposite directions are told apart, and only later points are counted."
least: 7
read: |
  def read(r):
      r.points("points", r.integer("n", 2, 300), -10**4, 10**4, distinct=True)
gen: |
  n = randint(5, 12)
  print(n)
  for cell in sample(range(100), n):
      print(cell // 10, cell % 10)
input: |
  n = int(input())
  rows = [tuple(map(int, input().split())) for _ in range(n)]
brute: |
  print(max(
      sum((bx - ax) * (y - ay) == (by - ay) * (x - ax) for x, y in rows)
      for i, (ax, ay) in enumerate(rows) for bx, by in rows[:i]
  ))
right: |
  from collections import Counter
  from math import gcd
  best = 0
  for i, (ax, ay) in enumerate(rows[:-1]):
      steps = [max((x - ax, y - ay), (ax - x, ay - y)) for x, y in rows[i + 1 :]]
      best = max(best, 1 + max(Counter((x // gcd(x, y), y // gcd(x, y)) for x, y in steps).values()))
  print(best)
wrong:
  replace: "max((x - ax, y - ay), (ax - x, ay - y))"
  with: "(x - ax, y - ay)"
