"""The town that is farthest from any town is one end of a longest trip."""

import sys
from collections import defaultdict

Roads = dict[int, list[tuple[int, int]]]


def distances(roads: Roads, start: int) -> dict[int, int]:
    reached, waiting = {start: 0}, [start]
    for town in waiting:
        for neighbour, length in roads[town]:
            if neighbour not in reached:
                reached[neighbour] = reached[town] + length
                waiting.append(neighbour)
    return reached


def longest_trip(roads: Roads) -> int:
    from_any = distances(roads, next(iter(roads)))
    end = max(from_any, key=from_any.__getitem__)
    return max(distances(roads, end).values())


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    next(numbers)
    roads: Roads = defaultdict(list)
    for u in numbers:
        v, length = next(numbers), next(numbers)
        roads[u].append((v, length))
        roads[v].append((u, length))
    print(longest_trip(roads))


if __name__ == "__main__":
    main()
