n = int(input())
print("Case #1:", max(d for d in range(2, n) if n % d == 0))
