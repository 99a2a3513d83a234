task: "The longest path in a weighted tree."
bug: "The first search counts edges, not weights."
least: 14
read: |
  def read(r):
      r.tree("edges", r.integer("n", 2, 50000), weight=(1, 10**9))
gen: |
  n = randint(6, 14)
  name = sample(range(1, n + 1), n)
  print(n)
  for v in range(1, n):
      print(name[randint(0, v - 1)], name[v], randint(1, 100))
input: |
  n = int(input())
  near = [[] for _ in range(n + 1)]
  for _ in range(n - 1):
      u, v, w = map(int, input().split())
      near[u].append((v, w))
      near[v].append((u, w))
  def depths(start, cost):
      depth, todo = {start: 0}, [start]
      for u in todo:
          for v, w in near[u]:
              if v not in depth:
                  depth[v] = depth[u] + cost(w)
                  todo.append(v)
      return depth
brute: |
  print(max(max(depths(v, int).values()) for v in range(1, n + 1)))
right: |
  first = depths(1, int)
  print(max(depths(max(first, key=first.get), int).values()))
wrong:
  replace: "depths(1, int)"
  with: "depths(1, bool)"
