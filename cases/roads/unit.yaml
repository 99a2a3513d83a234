format: 1
description: Every road has length 1.
points: 20
bounds: {roads: 1}
cases:
  - {shape: any, size: smallest}
  - {shape: any, count: 3, bounds: {n: 5..12}}
  - {shape: [random, binary, caterpillar], count: 2, bounds: {n: 30..60}}
  - {shape: caterpillar, size: largest}
