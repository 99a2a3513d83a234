task: "How often must a permutation be applied to give the identity?"
bug: "Cycle lengths are multiplied unless one divides the product."
least: 7
read: |
  def read(r):
      r.permutation("p", r.integer("n", 1, 100))
gen: |
  n = randint(6, 20)
  print(n)
  print(*sample(range(1, n + 1), n))
input: |
  n = int(input())
  a = list(map(int, input().split()))
brute: |
  now, times = a, 1
  while now != sorted(a):
      now, times = [a[x - 1] for x in now], times + 1
  print(times)
right: |
  import math
  order = 1
  for start in range(1, n + 1):
      x, length = a[start - 1], 1
      while x != start:
          x, length = a[x - 1], length + 1
      order = math.lcm(order, length)
  print(order)
wrong:
  replace: "math.lcm(order, length)"
  with: "order * length if order % length else order"
