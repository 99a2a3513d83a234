format: 1
points: 0
cases:
  - input: |
      5
      1 2 3
      2 3 4
      2 4 5
      1 5 1
    expected: 9
