format: 1
description: Parks of a few cells, where every rule matters often.
points: 20
tests:
  - cases:
      - {generator: random_park, seed: 1, count: 199, params: {n: 3, m: 3, walls: 0.0..0.3, slack: -1..1}}
  - mix: true
    cases:
      - {generator: random_park, seed: 2, count: 120, params: {n: 3..5, m: 3..5, walls: 0.0..0.4, slack: -1..1}}
      - {generator: any_park, seed: 3, count: 40, params: {n: 3..5, m: 3..5, walls: 0.0..0.5, t: 0..12}}
      - {generator: blocked_view, seed: 4, count: 39, params: {n: 3..4, m: 3..6, slack: -1..1}}
  - mix: true
    cases:
      - {generator: random_park, seed: 5, count: 90, params: {n: 4..8, m: 4..8, walls: 0.1..0.4, slack: [0, 0, 100]}}
      - {generator: detour, seed: 6, count: 30, params: {n: 3..8, m: 3..8, slack: -1..1}}
      - {generator: maze, seed: 7, count: 30, params: {n: 3..8, m: 3..8, slack: -1..1}}
      - {generator: open_field, seed: 8, count: 24, params: {n: 3..8, m: 3..8, slack: -1..1}}
      - {generator: spiral, seed: 9, count: 15, params: {n: 3..8, m: 3..8, slack: -1..1}}
      - {generator: walled_in, seed: 10, count: 10, params: {n: 3..8, m: 3..8, room: 0..2, t: 0..100}}
