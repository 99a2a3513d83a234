"""Wrong: lets the run be empty, so the sum is never negative."""

for case in range(1, int(input()) + 1):
    n, *values = map(int, input().split())
    best, total, start = (0, 1, 1), 0, 1  # The mistake.
    for end, value in enumerate(values, 1):
        if total < 0:
            total, start = 0, end
        total += value
        if total > best[0]:
            best = total, start, end
    if case > 1:
        print()
    print(f"Case {case}:")
    print(*best)
