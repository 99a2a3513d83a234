task: "The length that some intervals cover."
bug: "An interval inside another cuts it short."
least: 7
read: |
  def read(r):
      r.intervals("spans", r.integer("n", 1, 10**5), 0, 10**9, strict=True)
gen: |
  n = randint(5, 12)
  print(n)
  for _ in range(n):
      print(*sorted(sample(range(1, 40), 2)))
input: |
  n = int(input())
  rows = [tuple(map(int, input().split())) for _ in range(n)]
brute: |
  ends = sorted({end for row in rows for end in row})
  print(sum(b - a for a, b in zip(ends, ends[1:]) if any(left <= a and b <= right for left, right in rows)))
right: |
  total = reach = 0
  for left, right in sorted(rows):
      total += max(0, right - max(left, reach))
      reach = max(reach, right)
  print(total)
wrong:
  replace: "reach = max(reach, right)"
  with: "reach = right"
