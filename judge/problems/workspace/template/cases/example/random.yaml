format: 1
tests:
  - cases:
      - {generator: random_numbers, seed: 1, count: 50, params: {n: 1..4, size: 5}}
  - cases:
      - {generator: random_numbers, seed: 2, count: 40, params: {n: 5..1000}}
      - {generator: random_numbers, seed: 3, count: 2, params: {n: 1000}}
      - input: |
          1
          -1000
        expected: -1000
