"""The distance between every two towns, by Floyd and Warshall's method."""

import itertools
import math

n = int(input())
towns = range(1, n + 1)
distance = {(u, v): 0 if u == v else math.inf for u in towns for v in towns}
for _ in range(n - 1):
    u, v, length = map(int, input().split())
    distance[u, v] = distance[v, u] = length
for middle, u, v in itertools.product(towns, repeat=3):
    distance[u, v] = min(distance[u, v], distance[u, middle] + distance[middle, v])
print(max(distance.values()))
