"""What the tests of inference share."""

import random

from judge.schema import framing
from judge.schema.inference.examples import Example
from judge.schema.inference.learn import infer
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


def learned(texts, cases=None, answer_lines=None, **options):
    """The format of some inputs, which must accept them all."""
    found = infer(examples(texts, cases, answer_lines), **options)
    assert found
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
