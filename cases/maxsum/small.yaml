format: 1
description: Short sequences of small values, where ties are common.
points: 30
tests:
  - cases:
      - {generator: uniform, seed: 1, count: 60, params: {n: 1..8, low: -2, high: 2}}
      - {generator: uniform, seed: 2, count: 20, params: {n: 1..8, low: -9, high: [-1, 0]}}
      - {generator: uniform, seed: 3, count: 20, params: {n: 1..200}}
      - {generator: twin_peaks, seed: 4, count: 20, params: {n: 5..40}}
