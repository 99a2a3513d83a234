task: "The length of the longest word in a line of text."
bug: "The last word is not looked at."
least: 4
read: |
  def read(r):
      r.line("text", (1, 1000), "abcdefghijklmnopqrstuvwxyz ")
gen: |
  print(*("".join(choices("abcdefgh", k=randint(1, 7))) for _ in range(randint(3, 8))))
input: |
  text = input()
brute: |
  print(max(map(len, text.split())))
right: |
  best = run = 0
  for c in text + " ":
      if c == " ":
          best, run = max(best, run), 0
      else:
          run += 1
  print(best or run)
wrong:
  replace: "text + \" \""
  with: "text"
