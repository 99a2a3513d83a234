format: 1
description: Few towns and short roads.
points: 30
bounds: {n: 2..1000, roads: 1..1000}
cases:
  - {shape: any, count: 8, bounds: {n: 4..9}}
  - {shape: [random, path, star, caterpillar, binary], size: largest}
