"""HDU 4528 as most people write it in Python: a queue of tuples and a set. The time factor is set by it."""

import sys
from collections import deque

MOVES = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solve(n, m, t, park):
    sees = [[0] * m for _ in range(n)]
    for r in range(n):
        for c in range(m):
            if park[r][c] == "S":
                start = r, c
            elif park[r][c] in "DE":
                for dr, dc in MOVES:
                    y, x = r + dr, c + dc
                    while 0 <= y < n and 0 <= x < m and park[y][x] in ".S":
                        sees[y][x] |= 1 if park[r][c] == "D" else 2
                        y, x = y + dr, x + dc
    first = (*start, sees[start[0]][start[1]])
    visited, queue = {first}, deque([(*first, 0)])
    while queue:
        r, c, seen, steps = queue.popleft()
        if steps > t:
            break
        if seen == 3:
            return steps
        for dr, dc in MOVES:
            y, x = r + dr, c + dc
            if 0 <= y < n and 0 <= x < m and park[y][x] in ".S":
                state = y, x, seen | sees[y][x]
                if state not in visited:
                    visited.add(state)
                    queue.append((*state, steps + 1))
    return -1


words = iter(sys.stdin.read().split())
for case in range(1, int(next(words)) + 1):
    n, m, t = (int(next(words)) for _ in range(3))
    print(f"Case {case}:\n{solve(n, m, t, [next(words) for _ in range(n)])}")
