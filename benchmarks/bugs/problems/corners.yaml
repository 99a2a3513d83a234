task: "How many corners has the hull of points in general position?"
bug: "At most one point is taken back for each new one."
least: 9
read: |
  def read(r):
      r.points("points", r.integer("n", 3, 200), 0, 10**4, general=True)
gen: |
  n, rows = randint(5, 10), []
  while len(rows) < n:
      x, y = randint(0, 25), randint(0, 25)
      pairs = [(a, b) for a in rows for b in rows if a < b]
      if (x, y) not in rows and all((b[0] - a[0]) * (y - a[1]) != (b[1] - a[1]) * (x - a[0]) for a, b in pairs):
          rows.append((x, y))
  print(n)
  for row in rows:
      print(*row)
input: |
  n = int(input())
  rows = [tuple(map(int, input().split())) for _ in range(n)]
  def turn(a, b, c):
      return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
brute: |
  print(sum(a != b and all(turn(a, b, c) >= 0 for c in rows) for a in rows for b in rows))
right: |
  rows.sort()
  corners = 0
  for side in rows, rows[::-1]:
      trail = []
      for p in side:
          while len(trail) > 1 and turn(*trail[-2:], p) <= 0:
              trail.pop()
          trail.append(p)
      corners += len(trail) - 1
  print(corners)
wrong:
  replace: "while len"
  with: "if len"
