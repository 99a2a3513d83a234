format: 1
points: 0
cases:
  - {input: 5 6 -1 5 4 -7, expected: 14 1 4}
  - {input: 7 0 6 -1 1 -6 7 -5, expected: 7 1 6}
