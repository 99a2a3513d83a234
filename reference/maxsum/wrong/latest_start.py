"""Wrong: starts a new run when the sum is zero."""

for case in range(1, int(input()) + 1):
    n, *values = map(int, input().split())
    best, total, start = (values[0], 1, 1), 0, 1
    for end, value in enumerate(values, 1):
        if total <= 0:  # The mistake.
            total, start = 0, end
        total += value
        if total > best[0]:
            best = total, start, end
    if case > 1:
        print()
    print(f"Case {case}:")
    print(*best)
