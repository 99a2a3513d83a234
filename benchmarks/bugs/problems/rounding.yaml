task: "The sum of n prices, in cents."
bug: "A price is turned into cents by truncating a float."
least: 2
read: |
  def read(r):
      for _ in r.repeat("item", r.integer("n", 1, 1000)):
          r.real("price", 0, 1000, decimals=2, fixed=True)
gen: |
  n = randint(5, 14)
  print(n)
  for _ in range(n):
      print(f"{randint(0, 99999) / 100:.2f}")
input: |
  prices = [input() for _ in range(int(input()))]
brute: |
  print(sum(int(p.replace(".", "")) for p in prices))
right: |
  print(sum(round(float(p) * 100) for p in prices))
wrong:
  replace: "round("
  with: "int("
