format: 1
title: PROBLEM_ID

limits:
  time: 1       # seconds of CPU time for each test file
  memory: 256   # MiB
  time_factors: {python: 3, pypy: 2, java: 2, javascript: 2}

cases:
  framing: count   # or eof, sentinel, single
  max: 50
header: "Case {k}:"   # or none
checker: lines        # or tokens, exact, float, function

solutions:
  wrong/starts_at_zero.py: {verdict: WA, mistake: assumes that the greatest number is not negative}
