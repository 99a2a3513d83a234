format: 1
title: Longest Trip

limits:
  time: 1
  memory: 256

header: none
sets: [sample, unit, small, large]

solutions:
  wrong/counts_roads.py:
    verdict: WA
    mistake: starts from the town that is the most roads away, not the farthest
    sets: {unit: AC, small: WA, large: WA}
  wrong/through_the_first_town.py: {verdict: WA, mistake: assumes that the trip passes town 1, score: 0}
  wrong/narrow_sums.c: {verdict: WA, mistake: adds lengths in 32 bits, score: 50}
  wrong/from_every_town.c: {verdict: TLE, mistake: searches afresh from every town, score: 30}
