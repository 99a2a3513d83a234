"""Stress testing takes shortcuts for speed. None of them may change what it finds."""

from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from support import ADD_PY, replace_in, write

import judge

pytestmark = pytest.mark.slow


def test_a_generator_that_fails_on_one_seed_is_named():
    generator = write("gen.py", "import sys\nprint(sys.argv[1], 1 // (int(sys.argv[1]) - 5))")
    with pytest.raises(judge.ProblemError, match=r"(?s)gen\.py: the generator .*ZeroDivisionError"):
        judge.stress(None, write("a.py", ADD_PY), generator=generator, reference="a.py", seed=1)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_rare_invalid_case_is_the_generators_fault_and_never_the_candidates(seed):
    new_peak()
    rarely = "    numbers[0] = 5000 if rng.chance(1 / 2000) else numbers[0]\n"
    replace_in("generators/peak.py", "    return f", rarely + "    return f")
    trusting = Path("reference/peak/solution.py").read_text().replace("max(", "min(1000, max(").rstrip() + ")"
    with pytest.raises(judge.ProblemError, match=r"made an invalid case: .*a\[1\] is 5000"):
        judge.stress("peak", write("right.py", trusting), seed=seed, cases=50_000)
