format: 1
description: Each rule that is easy to misread, and each bound, in a case where it decides the answer.
points: 20
tests:
  - cases:
      - note: he cannot step onto or through a hider
        input: |
          3 3 9
          SD.
          ...
          .E.
        expected: 2
      - note: one hider blocks the view of the other
        input: |
          3 3 9
          S..
          .DE
          ...
        expected: 2
      - note: exactly t steps is in time
        input: |
          3 3 1
          S.D
          .E.
          ...
        expected: 1
      - note: what he sees from the start counts
        input: |
          3 3 0
          SD.
          E..
          ...
        expected: 0
      - note: the start cell is ordinary ground
        input: |
          3 3 3
          .S.
          DXE
          ...
        expected: 3
      - note: one step too late
        input: |
          3 3 0
          DE.
          ...
          S..
        expected: -1
      - note: the first sighting is not the best
        input: |
          3 3 1
          .D.
          S..
          .E.
        expected: 1
      - note: the queue runs empty
        input: |
          3 3 7
          ...
          .SX
          .ED
        expected: -1
      - note: a cell is visited again with more seen
        input: |
          3 3 3
          ...
          .S.
          DXE
        expected: 3
      - note: wider than tall
        input: |
          3 4 2
          ...S
          E...
          D...
        expected: 2
      - note: he cannot move, but sees both
        input: |
          3 3 100
          XDX
          ESX
          XXX
        expected: 0
      - note: he cannot move, and sees one
        input: |
          3 3 100
          XDX
          XSX
          XXE
        expected: -1
      - note: the end of a row is not next to the start of the next
        input: |
          3 3 100
          XDS
          .XX
          .EX
        expected: -1
      - note: there is no seeing along a diagonal
        input: |
          3 3 100
          SXX
          XDX
          XXE
        expected: -1

  - note: the most cases, with an answer of exactly 100, the longest view, and the last row and column
    mix: true
    cases:
      - {generator: exact_distance, seed: 1, count: 16, params: {steps: 100, width: 4..7}}
      - {generator: exact_distance, seed: 2, count: 8, params: {steps: 101, width: 4..7}}
      - {generator: exact_distance, seed: 3, count: 4, params: {steps: 100, t: 99}}
      - {generator: exact_distance, seed: 4, count: 4, params: {steps: 99, t: [99, 100]}}
      - {generator: exact_distance, seed: 5, count: 12, params: {steps: [128, 130, 200, 256, 258]}}
      - {generator: longest_view, seed: 6, count: 64, params: {n: 3..4}}
      - {generator: longest_view, seed: 7, count: 24, params: {n: 100, slack: [-1, 0, 0, 0]}}
      - {generator: along_the_edge, seed: 8, count: 32, params: {n: 100, m: 100}}
      - {generator: along_the_edge, seed: 9, count: 16, params: {n: 3, m: 100, slack: -1..1}}
      - {generator: detour, seed: 10, count: 19, params: {n: 3..6, m: 3..6, slack: -1..0}}

  - note: a single case, at every lower bound
    cases:
      - input: |
          3 3 0
          XXX
          XXD
          XES
        expected: 0
