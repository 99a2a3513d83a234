task: "The distance from 1 to n in a connected, weighted graph."
bug: "A vertex is settled when it is first reached."
least: 14
read: |
  def read(r):
      n, m = r.ints(n=(2, 20000), m=(1, 40000))
      r.graph("edges", n, m, connected=True, weight=(1, 10**9))
gen: |
  n = randint(5, 10)
  pairs = {(randint(1, v - 1), v) for v in range(2, n + 1)}
  pairs |= {tuple(sorted(sample(range(1, n + 1), 2))) for _ in range(n)}
  print(n, len(pairs))
  for u, v in sample(sorted(pairs), len(pairs)):
      print(*sample([u, v], 2), randint(1, 100))
input: |
  n, m = map(int, input().split())
  edges = [tuple(map(int, input().split())) for _ in range(m)]
brute: |
  d = [10**18] * (n + 1)
  d[1] = 0
  for u, v, w in edges * n:
      d[u], d[v] = min(d[u], d[v] + w), min(d[v], d[u] + w)
  print(d[n])
right: |
  import heapq
  near = [[] for _ in range(n + 1)]
  for u, v, w in edges:
      near[u].append((v, w))
      near[v].append((u, w))
  d, heap = {1: 0}, [(0, 1)]
  while heap:
      far, u = heapq.heappop(heap)
      for v, w in near[u] if far == d[u] else ():
          if v not in d or far + w < d[v]:
              d[v] = far + w
              heapq.heappush(heap, (d[v], v))
  print(d[n])
wrong:
  replace: " or far + w < d[v]"
  with: ""
