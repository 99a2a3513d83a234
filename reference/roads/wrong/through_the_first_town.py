import sys

numbers = map(int, sys.stdin.read().split())
roads = [[] for _ in range(next(numbers) + 1)]
for u, v, length in zip(numbers, numbers, numbers):
    roads[u].append((v, length))
    roads[v].append((u, length))


def distances(start, came_from):
    reached, waiting = {came_from: 0, start: 0}, [start]
    for town in waiting:
        for neighbour, length in roads[town]:
            if neighbour not in reached:
                reached[neighbour] = reached[town] + length
                waiting.append(neighbour)
    return reached


branches = sorted(length + max(distances(town, 1).values()) for town, length in roads[1])
print(sum(branches[-2:]))
