"""Rules that inputs may obey. Each is proposed from the layout, and dropped when an input breaks it.

Evidence is counted in bits: a rule with b bits would have held by chance about once in 2**b times.
"""

KEPT_BITS = 3.0
STRONG_BITS = 10.0
SAMPLED = 200
"""How many values or groups of a batch of inputs are weighed as evidence. All of them are checked."""
