"""Wrong: tests for success before testing the time, so it can print t + 1."""

import sys


def solve(rows, t):
    width = len(rows[0]) + 1
    park = "X" * width + "X".join(rows) + "X" * (width + 1)
    moves = (width, 1, -width, -1)
    walkable = [cell in ".S" for cell in park]
    sees = [0] * len(park)
    for hider, bit in (("D", 1), ("E", 2)):
        for move in moves:
            cell = park.index(hider) + move
            while walkable[cell]:
                sees[cell] |= bit
                cell += move
    start = park.index("S")
    unvisited = [walkable[:] for _ in range(4)]
    unvisited[sees[start]][start] = False
    queue = [(start, sees[start], 0)]
    for here, seen, steps in queue:
        if seen == 3:  # The mistake: this comes before the test of the time.
            return steps
        if steps > t:
            break
        for move in moves:
            cell = here + move
            now = seen | sees[cell]
            if unvisited[now][cell]:
                unvisited[now][cell] = False
                queue.append((cell, now, steps + 1))
    return -1


words = iter(sys.stdin.read().split())
for case in range(1, int(next(words)) + 1):
    n, m, t = (int(next(words)) for _ in range(3))
    print(f"Case {case}:\n{solve([next(words) for _ in range(n)], t)}")
