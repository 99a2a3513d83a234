format: 1
description: Every road has length 1.
points: 20
bounds: {roads: 1}
cases:
  - {shape: any, size: smallest}
  - {shape: any, count: 6, bounds: {n: 5..12}}
  - {shape: caterpillar, size: largest}
