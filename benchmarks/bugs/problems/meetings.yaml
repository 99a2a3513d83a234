task: "The most intervals that share no point."
bug: "The shortest are taken first."
least: 7
read: |
  def read(r):
      r.intervals("meetings", r.integer("n", 1, 1000), 1, 10**9)
gen: |
  n = randint(5, 12)
  print(n)
  for _ in range(n):
      print(*sorted(sample(range(1, 40), 2)))
input: |
  n = int(input())
  rows = [tuple(map(int, input().split())) for _ in range(n)]
brute: |
  def best(after):
      return max([1 + best(right) for left, right in rows if left > after], default=0)
  print(best(0))
right: |
  taken = []
  for left, right in sorted(rows, key=lambda row: row[1]):
      if all(right < a or b < left for a, b in taken):
          taken.append((left, right))
  print(len(taken))
wrong:
  replace: "row[1])"
  with: "row[1] - row[0])"
