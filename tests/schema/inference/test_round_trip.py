"""Random formats are learned back from their own output."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schema.inference.learning import described, examples, split

from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.core.schema import Framing, FramingStyle
from judge.schema import framing
from judge.schema.inference.learn import infer
from judge.schema.sampling.generator import CaseRequest, Generator

# @ makes names differ. Each part may use the case's n and m.
PARTS = [
    'r.array("a@", n, 0, 50)',
    'r.array("a@", 2 * m, -9, 9)',
    'r.array("a@", m, 1, n)',
    'r.permutation("p@", n)',
    'r.word("s@", n, "abc")',
    'r.grid("g@", n, m, ".#")',
    'r.matrix("x@", m, n, 100, 999)',
    'r.tree("t@", n, weight=(1, 1000))',
    'r.intervals("i@", m, 1, n)',
    'r.real("z@", 0, 10, decimals=3, fixed=True)',
    'r.array("b@", r.integer("k@", 1, 5), 1, 99)',
    'for _ in r.repeat("l@", m): r.array("c@", r.integer("k@", 1, 4, newline=False), 10, 99)',
    'for _ in r.repeat("q@", m): r.choice("o@", {"add": {"v@": (1, 99), "w@": (1, n)}, "pop": {}})',
]
FRAMINGS = [
    Framing(),
    Framing(FramingStyle.COUNT, 1, 6),
    Framing(FramingStyle.EOF, 1, 6),
    Framing(FramingStyle.SENTINEL, 1, 6, "0 0"),
]


def outputs(source, layout, seeds):
    names = {}
    exec(source, names)
    generator = Generator(framing.Syntax(layout, names["read"], names.get("preamble")))
    files = (generator.file(layout, Rng(seed), CaseRequest(size=1 + seed % 7)) for seed in seeds)
    return [framing.join(cases, layout) for cases in files]


@pytest.mark.slow
@settings(max_examples=25, phases=[Phase.generate])
@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=3), st.sampled_from(FRAMINGS))
def test_a_random_format_is_learned_back_from_its_own_output(parts, layout):
    lines = [
        "n, m = r.ints(n=(2, 8), m=(1, 8))",
        *(part.replace("@", str(at)) for at, part in enumerate(parts)),
    ]
    source = "def read(r):\n" + "".join(f"    {line}\n" for line in lines)
    texts = outputs(source, layout, range(40))
    starts = {text: tuple(case.line for case in split(source, layout, text)) for text in texts}
    is_single = layout.style is FramingStyle.SINGLE

    found = infer(
        examples(texts, None if is_single else lambda text: len(starts[text]), lambda text: len(starts[text]))
    )

    found = described(found)
    assert found.schema.framing.style is layout.style
    assert list(found.case_lines.values()) == [starts[text] for text in texts]
    for text in texts:
        split(found.text, found.schema.framing, text)
    refused = []
    for text in outputs(found.text, found.schema.framing, range(100, 120)):
        try:
            split(source, layout, text)
        except InvalidInputError as error:
            refused.append(error)
    assert len(refused) <= 2, found.text
