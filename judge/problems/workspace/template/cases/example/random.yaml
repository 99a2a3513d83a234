format: 1
tests:
  - cases:
      - {shape: any, count: 50, bounds: {n: 1..4, a: -5..5}}
  - cases:
      - {shape: any, count: 40}
      - {shape: any, count: 2, size: largest}
      - input: |
          2
          -1000 1000
        expected: 1000
