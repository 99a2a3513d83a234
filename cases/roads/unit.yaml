format: 1
description: Every road has length 1.
points: 20
bounds: {roads: 1}
cases:
  - {shape: any, size: smallest}
  - {shape: any, count: 6, bounds: {n: 5..12}}
  - {shape: caterpillar, size: largest}
  - note: the longest trip passes town 1 by
    input: |
      6
      1 2 1
      2 3 1
      3 4 1
      2 5 1
      5 6 1
    expected: 4
