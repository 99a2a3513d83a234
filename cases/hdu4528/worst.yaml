format: 1
description: The most time and the most states.
points: 20
tests:
  - note: a file of the greatest length, in which nearly every search runs to its end
    cases:
      - {generator: walled_in, seed: 1, count: 160, params: {n: 100, m: 100, room: 0..2}}
      - {generator: most_states, seed: 2, count: 39}
  - note: the answer comes only after nearly every state has been searched
    cases:
      - {generator: most_states, seed: 3, count: 24, params: {slack: [-1, 0, 0, 0]}}
