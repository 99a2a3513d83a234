format: 1
description: The statement's sample.
points: 0
cases:
  - input: |
      5 6 3
      XXD...
      ....E.
      ....X.
      ....S.
      ......
    expected: -1
  - input: |
      5 6 3
      XDX...
      ....E.
      ......
      ....S.
      ......
    expected: 3
  - input: |
      5 6 8
      XXDX..
      .XEX..
      ......
      ....S.
      ......
    expected: -1
