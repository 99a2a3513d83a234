format: 1
cases:
  - input: |
      3
      4 9 2
    expected: 9
