task: "The fewest steps from S to T, or -1."
bug: "Cells are taken from a stack, not a queue."
least: 8
read: |
  def read(r):
      n, m = r.ints(n=(2, 200), m=(2, 200))
      r.grid("maze", n, m, ".#", once="ST")
gen: |
  n, m = randint(3, 7), randint(3, 7)
  cells = choices("...#", k=n * m)
  for letter, place in zip("ST", sample(range(n * m), 2)):
      cells[place] = letter
  print(n, m)
  for i in range(n):
      print("".join(cells[i * m : i * m + m]))
input: |
  n, m = map(int, input().split())
  g = [input() for _ in range(n)]
  free = {(i, j): g[i][j] for i in range(n) for j in range(m) if g[i][j] != "#"}
  start, goal = (next(cell for cell in free if free[cell] == c) for c in "ST")
brute: |
  seen, steps = {start}, 0
  while goal not in seen and steps <= n * m:
      seen |= {c for c in free if any(abs(c[0] - i) + abs(c[1] - j) == 1 for i, j in seen)}
      steps += 1
  print(steps if goal in seen else -1)
right: |
  from collections import deque
  steps, todo = {start: 0}, deque([start])
  while todo:
      i, j = todo.popleft()
      for cell in (i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j):
          if cell in free and cell not in steps:
              steps[cell] = steps[i, j] + 1
              todo.append(cell)
  print(steps.get(goal, -1))
wrong:
  replace: "popleft"
  with: "pop"
