task: "The length of a word's longest proper border."
bug: "After a mismatch, matching starts again from nothing."
least: 6
read: |
  def read(r):
      r.word("s", (1, 10**5))
gen: |
  print("".join(choices("ab", k=randint(8, 20))))
input: |
  s = input()
brute: |
  print(max(k for k in range(len(s)) if s.endswith(s[:k])))
right: |
  border = [0]
  for c in s[1:]:
      k = border[-1]
      while k and s[k] != c:
          k = border[k - 1]
      border.append(k + (s[k] == c))
  print(border[-1])
wrong:
  replace: "k = border[k - 1]"
  with: "k = 0"
