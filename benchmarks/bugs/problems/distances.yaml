task: "The sum of all shortest distances, from a symmetric table of direct ones."
bug: "Floyd and Warshall's loops are in the wrong order."
least: 17
read: |
  def read(r):
      n = r.integer("n", 1, 40)
      r.matrix("d", n, n, 1, 1000, symmetric=True, diagonal=0)
gen: |
  n = randint(4, 8)
  d = [[0] * n for _ in range(n)]
  for i in range(n):
      for j in range(i):
          d[i][j] = d[j][i] = randint(1, 100)
  print(n)
  for row in d:
      print(*row)
input: |
  from itertools import product
  n = int(input())
  d = [list(map(int, input().split())) for _ in range(n)]
brute: |
  for _, i, j, k in product(range(n), repeat=4):
      d[i][j] = min(d[i][j], d[i][k] + d[k][j])
  print(sum(map(sum, d)))
right: |
  for k, i, j in product(range(n), repeat=3):
      d[i][j] = min(d[i][j], d[i][k] + d[k][j])
  print(sum(map(sum, d)))
wrong:
  replace: "for k, i, j"
  with: "for i, j, k"
