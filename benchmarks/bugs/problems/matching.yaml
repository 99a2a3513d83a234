task: "The largest matching in a tree, whose read uses only plain calls and a rule."
bug: "Edges are taken as they come."
least: 7
read: |
  def read(r):
      n = r.integer("n", 2, 2000)
      group = list(range(n + 1))
      for _ in r.repeat("edge", n - 1):
          u, v = r.ints(u=(1, n), v=(1, n))
          while group[u] != u:
              u = group[u]
          while group[v] != v:
              v = group[v]
          r.require(u != v, "the edges form a tree")
          group[u] = v
gen: |
  n = randint(6, 14)
  name = sample(range(1, n + 1), n)
  print(n)
  for v in range(1, n):
      print(name[randint(0, v - 1)], name[v])
input: |
  n = int(input())
  edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
brute: |
  def best(edges):
      if not edges:
          return 0
      return max(best(edges[1:]), 1 + best([e for e in edges if not set(e) & set(edges[0])]))
  print(best(edges))
right: |
  near = [[] for _ in range(n + 1)]
  for u, v in edges:
      near[u].append(v)
      near[v].append(u)
  downwards = [(0, 1)]
  for above, u in downwards:
      downwards += [(u, v) for v in near[u] if v != above]
  used = set()
  for u, v in downwards[:0:-1]:
      if u not in used and v not in used:
          used |= {u, v}
  print(len(used) // 2)
wrong:
  replace: "downwards[:0:-1]"
  with: "edges"
