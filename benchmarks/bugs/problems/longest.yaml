task: "The most edges on a path in an acyclic directed graph."
bug: "A vertex takes the length of the last edge into it, not the greatest."
least: 12
read: |
  def read(r):
      n, m = r.ints(n=(1, 20000), m=(0, 40000))
      r.graph("edges", n, m, directed=True, acyclic=True)
gen: |
  n = randint(5, 10)
  name = sample(range(1, n + 1), n)
  pairs = sorted({tuple(sorted(sample(range(n), 2))) for _ in range(2 * n)})
  print(n, len(pairs))
  for u, v in sample(pairs, len(pairs)):
      print(name[u], name[v])
input: |
  n, m = map(int, input().split())
  edges = [tuple(map(int, input().split())) for _ in range(m)]
brute: |
  length = [0] * (n + 1)
  for u, v in edges * n:
      length[v] = max(length[v], length[u] + 1)
  print(max(length))
right: |
  after, entering = [[] for _ in range(n + 1)], [0] * (n + 1)
  for u, v in edges:
      after[u].append(v)
      entering[v] += 1
  length, free = [0] * (n + 1), [v for v in range(1, n + 1) if not entering[v]]
  while free:
      u = free.pop()
      for v in after[u]:
          length[v] = max(length[v], length[u] + 1)
          entering[v] -= 1
          if not entering[v]:
              free.append(v)
  print(max(length))
wrong:
  replace: "max(length[v], length[u] + 1)"
  with: "length[u] + 1"
