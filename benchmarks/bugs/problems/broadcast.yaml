task: "How long does news take to reach a whole rooted tree, if a vertex tells one child in each step?"
bug: "Children are told in the order of their subtrees' sizes."
least: 9
read: |
  def read(r):
      r.parents("parents", r.integer("n", 2, 50000))
gen: |
  n = randint(8, 20)
  print(n)
  print(*(randint(1, v) for v in range(1, n)))
input: |
  n = int(input())
  children = [[] for _ in range(n + 1)]
  for child, parent in enumerate(map(int, input().split()), 2):
      children[parent].append(child)
brute: |
  from itertools import permutations
  time = [0] * (n + 1)
  for v in range(n, 0, -1):
      orders = permutations(children[v])
      time[v] = min(max([i + time[c] for i, c in enumerate(order, 1)], default=0) for order in orders)
  print(time[1])
right: |
  time, size = [0] * (n + 1), [1] * (n + 1)
  for v in range(n, 0, -1):
      size[v] += sum(size[c] for c in children[v])
      order = sorted(children[v], key=lambda c: -time[c])
      time[v] = max([i + time[c] for i, c in enumerate(order, 1)], default=0)
  print(time[1])
wrong:
  replace: "-time[c])"
  with: "-size[c])"
