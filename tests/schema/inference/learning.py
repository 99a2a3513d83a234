"""What the tests of inference share."""

import contextlib
import random
from types import SimpleNamespace

from judge.problems.inferring import comments
from judge.schema import framing
from judge.schema.inference.budget import Budget
from judge.schema.inference.document import Document, MisfitError, text_of
from judge.schema.inference.examples import Example
from judge.schema.inference.gathering import EvidenceGatherer
from judge.schema.inference.learn import infer
from judge.schema.inference.tables import Tables
from judge.schema.inference.tracing import trace_whole
from judge.schema.parts.printing import printed
from judge.schema.parts.wording import rules_of
from judge.schema.problem_module import load_schema


def examples(texts, cases=None, answer_lines=None):
    """`cases` and `answer_lines` are functions of a text."""
    return [
        Example(f"{number}", text.encode(), cases and cases(text), answer_lines and answer_lines(text))
        for number, text in enumerate(texts, 1)
    ]


def first_number(text):
    return int(text.split()[0])


def split(source, layout, text):
    names = {}
    exec(source, names)
    return framing.split(text, layout, names["read"], names.get("preamble"))


def described(inferred):
    """With its `read` as text, and its rules in words."""
    rules = rules_of(inferred.schema)
    weak = [rule for rule, origin in rules.items() if origin.is_weak]
    text = printed(inferred.schema) + comments({"Weak:": weak, "Not worked out:": inferred.unknown})
    return SimpleNamespace(**vars(inferred), rules=list(rules), weak=weak, text=text)


def is_laid_out_like(samples, example):
    """Whether the layout that the samples give reads another input, whatever its values."""
    gatherer = EvidenceGatherer(samples, Budget(10))
    for keeps_blanks in (True, False):
        with contextlib.suppress(MisfitError):
            document = Document(example, text_of(example), keeps_blanks)
            Tables(gatherer.layout).read(trace_whole(gatherer._fit.skeleton, document))
            return True
    return False


def learned(texts, cases=None, answer_lines=None, **options):
    """The format of some inputs, which must accept them all."""
    found = described(infer(examples(texts, cases, answer_lines), **options))
    for text in texts:
        cases = load_schema(found.schema).split(text, found.schema.framing)
        assert [case.text for case in cases] == [
            case.text for case in split(found.text, found.schema.framing, text)
        ]
    return found


def made(write, count=30):
    """The outputs of a function that takes a random source and yields lines, each a value or several."""

    def line(values):
        return " ".join(map(str, values)) if isinstance(values, list | tuple) else str(values)

    return ["".join(line(each) + "\n" for each in write(random.Random(seed))) for seed in range(count)]
