"""Max Sum in one pass: a run is worth extending as long as its sum is not negative."""

import sys


def best_run(values: list[int]) -> tuple[int, int, int]:
    best = values[0], 1, 1
    total, start = 0, 1
    for end, value in enumerate(values, 1):
        if total < 0:
            total, start = 0, end
        total += value
        if total > best[0]:
            best = total, start, end
    return best


def main() -> None:
    _, *lines = filter(str.strip, sys.stdin)
    answers = []
    for case, line in enumerate(lines, 1):
        total, start, end = best_run(list(map(int, line.split()[1:])))
        answers.append(f"Case {case}:\n{total} {start} {end}\n")
    sys.stdout.write("\n".join(answers))


if __name__ == "__main__":
    main()
