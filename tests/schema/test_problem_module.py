"""A user's Python file, as a worker loads it."""

import signal

import pytest

from judge import ProblemError, Rng
from judge.core.program import ModuleSource
from judge.core.schema import Framing
from judge.schema.problem_module import TooSlowError, load_module
from judge.schema.sampling.generator import CaseRequest

ARRAY = 'def read(r):\n    n = r.integer("n", 1, 9)\n    r.array("a", n, 1, 9)\n'


@pytest.fixture
def loaded():
    handlers = {number: signal.getsignal(number) for number in (signal.SIGALRM, signal.SIGVTALRM)}
    yield lambda text: load_module(ModuleSource("here", "f.py", (("f.py", text.encode()),)))
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.parametrize(
    ("text", "inputs", "styles"),
    [
        (ARRAY, ["2\n1 1\n"], ["single", "eof"]),
        (ARRAY, ["2\n1\n5\n2\n3 4\n"], ["count"]),
        (ARRAY, ["1\n5\n2\n3 4\n"], ["eof"]),
        (ARRAY, [], ["single", "count", "eof"]),
        (ARRAY + '    r.total("n", n, 20)\n', [], ["count", "single", "eof"]),
    ],
)
def test_the_framings_that_fit_come_likeliest_first(loaded, text, inputs, styles):
    assert [each.style for each in loaded(text).fitting_framings(inputs)] == styles


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ('    r.require(False, "never")\n', "here/f.py: no valid input .* never"),
        ("    1 / 0\n", "here/f.py:4: .*ZeroDivision"),
    ],
)
def test_a_read_that_yields_nothing_is_the_problems_fault(loaded, ending, words):
    with pytest.raises(ProblemError, match=words):
        loaded(ARRAY + ending).generate(Framing(), Rng(1), CaseRequest())


def test_a_read_that_is_slow_only_on_large_inputs_is_told_apart(loaded):
    module = loaded(
        'def read(r):\n    a = r.array("a", r.integer("n", 1, 500), 1, 9)\n    while len(a) == 500: pass\n'
    )
    assert module.generate(Framing(), Rng(1), CaseRequest(size=5))
    with pytest.raises(TooSlowError, match="f.py:3"):
        module.generate(Framing(), Rng(1), CaseRequest(), seconds=0.2)


def test_a_case_is_drawn_from_its_kinds_unless_the_file_draws_it(loaded):
    tree = 'def read(r):\n    return r.tree("roads", r.integer("n", 1, 10**5))\n'
    module = loaded(tree)
    assert ">roads<" in module.draw(module.parse("2\n1 2\n")) and "2" in module.sketch(
        module.parse("2\n1 2\n")
    )
    assert "too large to draw" in module.draw(
        module.generate(Framing(), Rng(1), CaseRequest(bounds={"n": (999, 999)}))[0]
    )
    module = loaded(tree + "def draw(edges):\n    return f'<svg>{len(edges)}</svg>'\n")
    assert module.draw(module.parse("2\n1 2\n")) == "<svg>1</svg>" and not module.sketch(module.parse("1\n"))
