format: 1
description: Parks up to the greatest size, mixed with tiny ones so that stale tables show.
points: 20
tests:
  - mix: true
    cases:
      - {generator: random_park, seed: 1, count: 40, params: {n: 100, m: 100, walls: 0.05..0.35, slack: [-1, 0, 0, 1]}}
      - {generator: random_park, seed: 2, count: 30, params: {n: 40..100, m: 40..100, walls: 0.05..0.35, slack: [-1, 0, 100]}}
      - {generator: open_field, seed: 3, count: 15, params: {n: 90..100, m: 90..100, slack: -1..1}}
      - {generator: blocked_view, seed: 4, count: 14, params: {n: 90..100, m: 90..100, slack: -1..1}}
      - {generator: random_park, seed: 5, count: 100, params: {n: 3..6, m: 3..6, slack: -1..1}}
  - mix: true
    cases:
      - {generator: maze, seed: 6, count: 24, params: {n: 99..100, m: 99..100, gaps: 0.0..0.3, slack: -1..1}}
      - {generator: spiral, seed: 7, count: 12, params: {n: 60..100, m: 60..100, slack: -1..1}}
      - {generator: corridor, seed: 8, count: 12, params: {n: 100, m: 3..100, slack: -1..1}}
      - {generator: detour, seed: 9, count: 12, params: {n: 100, m: 3..100, slack: -1..1}}
