format: 1
description: The most towns, and sums beyond 32 bits.
points: 50
cases:
  - {shape: any, count: 4, bounds: {n: 5..50}}
  - {shape: random, size: largest}
  - {shape: path, size: largest, bounds: {roads: 1e9}}
