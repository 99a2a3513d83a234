format: 1
description: The greatest length, the greatest and least sums, and the best run at either end.
points: 40
tests:
  - cases:
      - {generator: uniform, seed: 1, params: {n: 100000, low: 1000, high: 1000}}
      - {generator: uniform, seed: 2, params: {n: 100000, low: -1000, high: -1000}}
      - {generator: best_at_end, seed: 3, count: 2, params: {n: 100000, length: [1, 50000]}}
      - {generator: best_at_end, seed: 4, params: {n: 100000, length: 1}}
      - {generator: twin_peaks, seed: 5, count: 3, params: {n: 100000}}
      - {generator: uniform, seed: 6, count: 4, params: {n: 100000, low: -1, high: 1}}
      - {generator: uniform, seed: 7, count: 8, params: {n: 100000}}
