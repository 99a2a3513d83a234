"""HDU 4528 straight from the statement: every walk, step by step. It shares nothing with solution.py."""

import sys


def seen_from(park: list[str], row: int, column: int) -> frozenset[str]:
    """The hiders in the seeker's row or column with no obstacle and no other person between."""
    seen = set()
    for r, line in enumerate(park):
        for c, who in enumerate(line):
            if who in "DE" and (r == row or c == column):
                between = [park[row][x] for x in range(min(c, column) + 1, max(c, column))]
                between += [park[y][column] for y in range(min(r, row) + 1, max(r, row))]
                if not set(between) & set("XDE"):
                    seen.add(who)
    return frozenset(seen)


def answer(park: list[str], t: int) -> int:
    ground = [(r, c) for r, line in enumerate(park) for c, cell in enumerate(line) if cell in ".S"]
    view = {(r, c): seen_from(park, r, c) for r, c in ground}
    walks = {(r, c, view[r, c]) for r, c in ground if park[r][c] == "S"}
    for steps in range(t + 1):
        if any(len(seen) == 2 for _, _, seen in walks):
            return steps
        walks = {
            (*cell, seen | view[cell])
            for r, c, seen in walks
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if cell in view
        }
    return -1


def main() -> None:
    words = iter(sys.stdin.read().split())
    for case in range(1, int(next(words)) + 1):
        n, _, t = (int(next(words)) for _ in range(3))
        print(f"Case {case}:\n{answer([next(words) for _ in range(n)], t)}")


if __name__ == "__main__":
    main()
