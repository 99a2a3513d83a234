task: "How many pairs in a sorted array add up to k?"
bug: "Two pointers step past repeated values."
least: 5
read: |
  def read(r):
      n, _ = r.ints(n=(1, 10**5), k=(0, 2 * 10**9))
      r.array("a", n, 0, 10**9, sorted=True)
gen: |
  n = randint(6, 14)
  print(n, randint(5, 40))
  print(*sorted(randint(0, 25) for _ in range(n)))
input: |
  n, k = map(int, input().split())
  a = list(map(int, input().split()))
brute: |
  print(sum(a[i] + a[j] == k for j in range(n) for i in range(j)))
right: |
  from bisect import bisect_left
  i, j, pairs = 0, n - 1, 0
  while i < j:
      if a[i] + a[j] > k:
          j -= 1
      else:
          if a[i] + a[j] == k:
              pairs += j + 1 - bisect_left(a, a[j], i + 1)
          i += 1
  print(pairs)
wrong:
  replace: "j + 1 - bisect_left(a, a[j], i + 1)"
  with: "1"
