task: "Can a graph be coloured with two colours?"
bug: "Only the part that holds vertex 1 is looked at."
least: 12
read: |
  def read(r):
      n, m = r.ints(n=(1, 20000), m=(0, 40000))
      r.graph("edges", n, m)
gen: |
  n = randint(6, 11)
  pairs = sorted({tuple(sorted(sample(range(1, n + 1), 2))) for _ in range(n - 1)})
  print(n, len(pairs))
  for pair in sample(pairs, len(pairs)):
      print(*sample(pair, 2))
input: |
  n, m = map(int, input().split())
  edges = [tuple(map(int, input().split())) for _ in range(m)]
brute: |
  print("YES" if any(all((c >> u - 1 ^ c >> v - 1) & 1 for u, v in edges) for c in range(2**n)) else "NO")
right: |
  near = [[] for _ in range(n + 1)]
  for u, v in edges:
      near[u].append(v)
      near[v].append(u)
  colour, fits = {}, True
  for start in range(1, n + 1):
      todo = [] if start in colour else [start]
      colour.setdefault(start, 0)
      for u in todo:
          for v in near[u]:
              if v not in colour:
                  colour[v] = 1 - colour[u]
                  todo.append(v)
              fits &= colour[v] != colour[u]
  print("YES" if fits else "NO")
wrong:
  replace: "start in range(1, n + 1)"
  with: "start in [1]"
