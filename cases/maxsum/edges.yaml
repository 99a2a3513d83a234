format: 1
description: Ties, negative sequences and the bounds of the values.
points: 30
tests:
  - cases:
      - {input: 1 -1000, expected: -1000 1 1}
      - {input: 1 1000, expected: 1000 1 1}
      - {input: 1 0, expected: 0 1 1}
      - {input: 3 0 0 0, expected: 0 1 1}
      - {input: 3 -1000 -1000 -1000, expected: -1000 1 1}
      - {input: 3 -3 -1 -2, expected: -1 2 2}
      - {input: 3 1 -1 2, expected: 2 1 3}
      - {input: 3 2 -1 1, expected: 2 1 1}
      - {input: 3 2 -3 2, expected: 2 1 1}
      - {input: 4 -1 0 0 5, expected: 5 2 4}
  - cases:
      - {input: 2 -1000 -999, expected: -999 2 2}
