format: 1
description: Parks of middle size in every shape, with t around the true distance.
points: 20
tests:
  - cases:
      - {generator: random_park, seed: 1, count: 199, params: {n: 5..30, m: 5..30, walls: 0.05..0.4, slack: [-1, 0, 0, 1, 100]}}
  - mix: true
    cases:
      - {generator: maze, seed: 2, count: 60, params: {n: 7..30, m: 7..30, gaps: 0.0..0.3, slack: [-1, 0, 0, 100]}}
      - {generator: spiral, seed: 3, count: 25, params: {n: 7..30, m: 7..30, slack: -1..1}}
      - {generator: corridor, seed: 4, count: 25, params: {n: 7..30, m: 3..30, slack: -1..1}}
      - {generator: detour, seed: 5, count: 30, params: {n: 7..30, m: 3..30, slack: -1..1}}
      - {generator: blocked_view, seed: 6, count: 30, params: {n: 3..30, m: 7..30, slack: -1..1}}
      - {generator: open_field, seed: 7, count: 19, params: {n: 7..30, m: 7..30, slack: -1..1}}
      - {generator: any_park, seed: 8, count: 10, params: {n: 7..30, m: 7..30, t: 0..100}}
  - note: thin grids
    cases:
      - {generator: random_park, seed: 9, count: 199, params: {n: 3..4, m: 20..100, walls: 0.0..0.2, slack: -1..1}}
