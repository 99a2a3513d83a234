task: "For each of t arrays, how often does its commonest value come?"
bug: "Counts are cleared only up to the next array's length."
least: 4
read: |
  FRAMING = "count"
  MAX_CASES = 100
  def read(r):
      n = r.integer("n", 1, 10**5)
      r.total("n", n, 10**5)
      r.array("a", n, 1, 100)
gen: |
  t = randint(3, 6)
  print(t)
  for _ in range(t):
      n = randint(3, 9)
      print(n)
      print(*(randint(1, 12) for _ in range(n)))
input: |
  arrays = [input() and list(map(int, input().split())) for _ in range(int(input()))]
brute: |
  for a in arrays:
      print(max(map(a.count, a)))
right: |
  seen = [0] * 101
  for a in arrays:
      for x in range(101):
          seen[x] = 0
      for x in a:
          seen[x] += 1
      print(max(seen[x] for x in a))
wrong:
  replace: "range(101)"
  with: "range(min(101, len(a) + 1))"
