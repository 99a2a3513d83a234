task: "The score of balanced brackets: () is 1, AB is A + B, and (A) is twice A."
bug: "Closing a bracket overwrites what came before it, unless it is outermost."
least: 6
read: |
  def read(r):
      r.brackets("s", (2, 100))
gen: |
  s = ""
  for _ in range(randint(5, 12)):
      i = randint(0, len(s))
      s = s[:i] + "()" + s[i:]
  print(s)
input: |
  s = input()
brute: |
  print(sum(2 ** (2 * s[:i].count("(") - i) for i in range(len(s)) if s[i : i + 2] == "()"))
right: |
  stack = [0]
  for c in s:
      if c == "(":
          stack.append(0)
      else:
          inner = max(1, 2 * stack.pop())
          stack[-1] += inner
  print(stack[0])
wrong:
  replace: "stack[-1] += inner"
  with: "stack[-1] = inner + (stack[0] if len(stack) == 1 else 0)"
