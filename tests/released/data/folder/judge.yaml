format: 1
title: A divisor
limits: {time: 3, memory: 128, output: 2, time_factors: {python: 2}}
header: "Case #{k}:"
checker: function
sets:
  sample: {points: 10, scoring: case}
  secret: {points: 30, scoring: all, hidden: true}
