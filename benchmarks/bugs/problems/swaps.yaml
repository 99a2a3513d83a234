task: "The fewest swaps that sort a permutation of 0 to n - 1."
bug: "Each place is mended by one swap only."
least: 5
read: |
  def read(r):
      r.permutation("p", r.integer("n", 1, 10**5), first=0)
gen: |
  n = randint(6, 20)
  print(n)
  print(*sample(range(n), n))
input: |
  n = int(input())
  a = list(map(int, input().split()))
brute: |
  swaps = 0
  for i in range(n):
      j = a.index(i)
      a[i], a[j], swaps = a[j], a[i], swaps + (i != j)
  print(swaps)
right: |
  swaps = 0
  for i in range(n):
      while a[i] != i:
          j = a[i]
          a[i], a[j], swaps = a[j], a[i], swaps + 1
  print(swaps)
wrong:
  replace: "while a[i]"
  with: "if a[i]"
