task: "Set values in an array, and tell the sums of ranges."
bug: "Setting a value updates the tree but not the array."
least: 12
read: |
  def read(r):
      n, q = r.ints(n=(1, 10**4), q=(1, 10**4))
      r.array("a", n, 0, 10**9)
      for _ in r.repeat("query", q):
          if r.choice("type", [1, 2]) == 1:
              r.ints(i=(1, n), x=(0, 10**9))
          else:
              r.integer("r", r.integer("l", 1, n, newline=False), n)
gen: |
  n, q = randint(4, 8), randint(6, 14)
  print(n, q)
  print(*(randint(0, 50) for _ in range(n)))
  for _ in range(q):
      print(*choice([(1, randint(1, n), randint(0, 50)), (2, *sorted(choices(range(1, n + 1), k=2)))]))
input: |
  n, q = map(int, input().split())
  a = [0, *map(int, input().split())]
  queries = [tuple(map(int, input().split())) for _ in range(q)]
brute: |
  for tag, x, y in queries:
      if tag == 1:
          a[x] = y
      else:
          print(sum(a[x : y + 1]))
right: |
  tree = [0] * (n + 1)
  def add(i, by):
      while i <= n:
          tree[i] += by
          i += i & -i
  def prefix(i):
      return i and tree[i] + prefix(i & i - 1)
  for i in range(1, n + 1):
      add(i, a[i])
  for tag, x, y in queries:
      if tag == 1:
          add(x, y - a[x])
          a[x] = y
      else:
          print(prefix(y) - prefix(x - 1))
wrong:
  replace: "a[x] = y"
  with: "pass"
