task: "The greatest squared distance between corners of a convex polygon."
bug: "Each corner is compared only with the one half way round."
least: 9
read: |
  def read(r):
      r.polygon("corners", r.integer("n", 3, 500), -10**6, 10**6)
gen: |
  xs = sorted(sample(range(-8, 9), randint(5, 9)))
  start = randint(0, len(xs) - 1)
  print(len(xs))
  for x in xs[start:] + xs[:start]:
      print(x, x * x)
input: |
  n = int(input())
  rows = [tuple(map(int, input().split())) for _ in range(n)]
  def far(a, b):
      return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
brute: |
  print(max(far(a, b) for a in rows for b in rows))
right: |
  print(max(far(rows[i], rows[i - k]) for i in range(n) for k in range(1, n // 2 + 1)))
wrong:
  replace: "range(1, n // 2 + 1)"
  with: "[n // 2]"
