task: "The longest stretch of a word with no letter twice. The input holds words up to its end."
bug: "The window's start may move backwards."
least: 4
read: |
  FRAMING = "eof"
  MAX_CASES = 50
  def read(r):
      r.word("s", (1, 1000))
gen: |
  for _ in range(randint(2, 5)):
      print("".join(choices("abcdef", k=randint(6, 15))))
input: |
  import sys
  words = sys.stdin.read().split()
brute: |
  for s in words:
      print(max(j - i for j in range(len(s) + 1) for i in range(j) if len(set(s[i:j])) == j - i))
right: |
  for s in words:
      last, start, best = {}, 0, 0
      for i, c in enumerate(s):
          if c in last:
              start = max(start, last[c] + 1)
          last[c], best = i, max(best, i - start + 1)
      print(best)
wrong:
  replace: "max(start, last[c] + 1)"
  with: "last[c] + 1"
