format: 1
title: Hide and Seek (HDU 4528)

limits:
  time: 1
  memory: 256
  # An ordinary search in each language needs at most half of its limit: see docs/performance.md.
  time_factors: {python: 16, pypy: 8, java: 3, javascript: 3}

cases: {framing: count, max: 199}
header: "Case {k}:"
sets: [sample, edges, small, random, large, worst]

reference: solution.py
brute_force: brute.py
solutions:
  wrong/success_before_time.py: {verdict: WA, mistake: tests for success before testing the time}
  wrong/start_is_a_wall.c: {verdict: WA, mistake: never steps back onto the start cell}
  wrong/greedy.c: {verdict: WA, mistake: commits to the first sighting}
  wrong/silent_when_stuck.c: {verdict: WA, mistake: prints nothing for a case when the queue runs empty}
  wrong/visited_without_seen.c: {verdict: WA, mistake: marks cells visited without what has been seen}
  wrong/swapped_bounds.c: {verdict: WA, mistake: swaps n and m in a bounds check}
  wrong/walks_through_hiders.c: {verdict: WA, mistake: steps onto and through the hiders}
  wrong/sees_through_hiders.c: {verdict: WA, mistake: sees one hider through the other}
  wrong/strict_time.c: {verdict: WA, mistake: takes exactly t steps to be too late}
  wrong/blind_at_start.c: {verdict: WA, mistake: does not look around before the first step}
  wrong/stale_tables.c: {verdict: WA, mistake: does not clear its tables between cases}
  wrong/search_from_each_cell.cpp: {verdict: TLE, mistake: searches afresh from every cell that sees a hider}
