task: "How many islands of # does a grid hold?"
bug: "A search steps only right, down and left."
least: 8
read: |
  def read(r):
      r.grid("map", *r.ints(n=(1, 200), m=(1, 200)), ".#")
gen: |
  n, m = randint(3, 7), randint(3, 7)
  print(n, m)
  for _ in range(n):
      print("".join(choices(".#", k=m)))
input: |
  n, m = map(int, input().split())
  g = [input() for _ in range(n)]
  land = [(i, j) for i in range(n) for j in range(m) if g[i][j] == "#"]
brute: |
  parts = []
  for i, j in land:
      near = [p for p in parts if (i - 1, j) in p or (i, j - 1) in p]
      parts = [p for p in parts if p not in near] + [{(i, j)}.union(*near)]
  print(len(parts))
right: |
  left, islands = set(land), 0
  for start in land:
      if start in left:
          islands, todo = islands + 1, [start]
          left.remove(start)
          for i, j in todo:
              for cell in left & {(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)}:
                  left.remove(cell)
                  todo.append(cell)
  print(islands)
wrong:
  replace: ", (i - 1, j)}"
  with: "}"
