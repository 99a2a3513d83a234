import sys

numbers = map(int, sys.stdin.read().split())
roads = [[] for _ in range(next(numbers) + 1)]
for u, v, length in zip(numbers, numbers, numbers):
    roads[u].append((v, length))
    roads[v].append((u, length))


def distances(start):
    reached, waiting = {start: 0}, [start]
    for town in waiting:
        for neighbour, length in roads[town]:
            if neighbour not in reached:
                reached[neighbour] = reached[town] + length
                waiting.append(neighbour)
    return reached


end = list(distances(1))[-1]
print(max(distances(end).values()))
