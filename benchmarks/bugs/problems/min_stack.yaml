task: "Push, pop and tell the least value of a stack, which is never empty when asked."
bug: "A second copy of the least value is not recorded."
least: 7
read: |
  def read(r):
      depth = 0
      for _ in r.repeat("query", r.integer("q", 1, 10**4)):
          tag, *_ = r.choice("op", {"push": {"x": (1, 10**9)}, "pop": {}, "min": {}})
          r.require(depth or tag == "push", "the stack is not empty")
          depth += {"push": 1, "pop": -1, "min": 0}[tag]
gen: |
  q, depth = randint(8, 20), 0
  print(q)
  for _ in range(q):
      tag = choice(["push", "push", "pop", "min"]) if depth else "push"
      print(*([tag, randint(1, 9)] if tag == "push" else [tag]))
      depth += {"push": 1, "pop": -1, "min": 0}[tag]
input: |
  queries = [input().split() for _ in range(int(input()))]
  stack = []
brute: |
  for tag, *x in queries:
      if tag == "min":
          print(min(stack))
      else:
          stack = stack + [int(x[0])] if x else stack[:-1]
right: |
  least = [10**10]
  for tag, *x in queries:
      if tag == "push":
          stack.append(int(x[0]))
          if stack[-1] <= least[-1]:
              least.append(stack[-1])
      elif tag == "min":
          print(least[-1])
      elif stack.pop() == least[-1]:
          least.pop()
wrong:
  replace: "<= least"
  with: "< least"
