"""Max Sum straight from the statement: every run, ordered by sum, then start, then end."""

for case in range(1, int(input()) + 1):
    n, *values = map(int, input().split())
    loss, start, end = min((-sum(values[i:j]), i + 1, j) for i in range(n) for j in range(i + 1, n + 1))
    print("\n" * (case > 1) + f"Case {case}:\n{-loss} {start} {end}")
