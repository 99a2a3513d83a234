task: "The greatest sum on a path that steps right or down through a matrix."
bug: "Cells outside the matrix count as 0."
least: 4
read: |
  def read(r):
      r.matrix("a", *r.ints(n=(1, 200), m=(1, 200)), -1000, 1000)
gen: |
  n, m = randint(2, 5), randint(2, 5)
  print(n, m)
  for _ in range(n):
      print(*(randint(-20, 50) for _ in range(m)))
input: |
  n, m = map(int, input().split())
  a = [list(map(int, input().split())) for _ in range(n)]
brute: |
  def best(i, j):
      return a[i][j] + max([best(y, x) for y, x in ((i + 1, j), (i, j + 1)) if y < n and x < m], default=0)
  print(best(0, 0))
right: |
  outside = -10**9
  above = [0] + [outside] * (m - 1)
  for row in a:
      left = outside
      for j in range(m):
          left = above[j] = row[j] + max(left, above[j])
  print(above[-1])
wrong:
  replace: "outside = -10**9"
  with: "outside = 0"
