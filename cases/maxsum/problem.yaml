format: 1
title: Max Sum (after HDU 1003)

limits:
  time: 1
  memory: 256
  time_factors: {python: 4, pypy: 3, java: 4, javascript: 3}

cases: {framing: count, max: 20}
header: "Case {k}:"
sets: [sample, edges, small, large]

solutions:
  wrong/empty_run.py: {verdict: WA, mistake: lets the run be empty}
  wrong/latest_start.py: {verdict: WA, mistake: starts a new run when the sum is zero}
  wrong/latest_end.py: {verdict: WA, mistake: prefers the last of several equal sums}
  wrong/no_blank_line.py: {verdict: PE, mistake: prints no blank line between cases}
  wrong/every_run.c: {verdict: TLE, mistake: adds up every run}
