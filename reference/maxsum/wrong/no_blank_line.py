"""Wrong: prints no blank line between cases."""

for case in range(1, int(input()) + 1):
    n, *values = map(int, input().split())
    best, total, start = (values[0], 1, 1), 0, 1
    for end, value in enumerate(values, 1):
        if total < 0:
            total, start = 0, end
        total += value
        if total > best[0]:
            best = total, start, end
    print(f"Case {case}:")
    print(*best)
