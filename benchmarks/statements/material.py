"""Finds the problems below a folder, each with its statement, its samples and its hidden tests."""

import random
import re
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.statement import Sample, Statement
from judge.core.text import decode
from judge.problems.statements.reading import read_statement

_HEADINGS = {
    "statement": "Problem Statement",
    "constraints": "Constraints",
    "input": "Input",
    "output": "Output",
}


class Posed(NamedTuple):
    """A problem as it was published."""

    source: str
    """The kind of archive."""
    path: Path
    """Of its statement."""
    samples: tuple[Path, ...] = ()
    """Where the statement does not hold them."""
    hidden: tuple[Path, ...] = ()
    package: Path | None = None

    def statement(self) -> Statement:
        prepare = {"task.md": _filled_template, "PROBLEM.md": _without_tests}.get(self.path.name)
        statement = _read_text(prepare(self.path)) if prepare else read_statement(self.path)
        samples = tuple(Sample(decode(each.read_bytes()), "") for each in self.samples)
        return replace(statement, samples=samples or statement.samples)


def problems_in(folder: Path, most: int) -> list[Posed]:
    """A seeded sample of at most so many."""
    found = list(_problems(folder))
    return sorted(random.Random(1).sample(found, min(most, len(found))))


def _problems(folder: Path) -> Iterator[Posed]:
    for each in sorted(folder.iterdir()):
        if each.suffix == ".html":
            yield Posed("AtCoder and Aizu", each)
        elif (each / "PROBLEM.md").is_file():
            yield Posed("Codeforces", each / "PROBLEM.md", (), tuple(sorted(each.glob("tests/input_*"))))
        elif (each / "index.md").is_file():
            yield Posed("Luogu", each / "index.md")
        elif (each / "task.md").is_file():
            yield Posed("Library Checker", each / "task.md", tuple(sorted(each.glob("gen/example_*.in"))))
        elif texts := sorted(each.glob("problem_statement/*.tex"), key=lambda path: ".en." not in path.name):
            samples, hidden = (
                tuple(sorted(each.glob(f"data/{part}/**/*.in"))) for part in ("sample", "secret")
            )
            yield Posed("Kattis", texts[0], samples, hidden, each)


def _filled_template(path: Path) -> str:
    """Library Checker keeps a statement's numbers in info.toml, and two languages in one file."""
    numbers = tomllib.loads(decode(path.with_name("info.toml").read_bytes())).get("params", {})
    text = re.sub(r"(?s)@\{lang\.ja\}.*?(?=@\{lang\.)", "", decode(path.read_bytes()))
    text = re.sub(r"@\{param\.(\w+)\}", lambda found: str(numbers.get(found[1], found[1])), text)
    text = re.sub(r"@\{keyword\.(\w+)\}", lambda found: _HEADINGS.get(found[1], "Notes"), text)
    return re.sub(r"@\{.*?\}", "", text)


def _without_tests(path: Path) -> str:
    """The archive appends some of the hidden tests to the statement."""
    return re.split("(?m)^## (?:Categories|Source|Examples)", decode(path.read_bytes()))[0]


def _read_text(markdown: str) -> Statement:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "statement.md")
        path.write_text(markdown, encoding="utf-8")
        return read_statement(path)
