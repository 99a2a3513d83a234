"""The problems. Each file in problems/ holds the parts from which its programs are put together."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from judge.core.schema import Framing, FramingStyle
from judge.schema import framing
from judge.schema.reading.record import element_count

_GENERATOR_START = (
    "import sys\nfrom random import choice, choices, randint, sample, seed\nseed(int(sys.argv[1]))\n"
)


class Bug(NamedTuple):
    name: str
    least: int
    """The fewest numbers and characters in a valid input that shows it."""
    files: dict[str, str]
    """read.py, gen.py, brute.py, right.py and wrong.py."""

    def syntax(self) -> framing.Syntax:
        names: dict[str, Any] = {}
        exec(self.files["read.py"], names)
        style = FramingStyle(names.get("FRAMING", "single"))
        return framing.Syntax(Framing(style, 1, names.get("MAX_CASES", 1)), names["read"])

    def size_of(self, text: str) -> int:
        return sum(element_count(case.fields) for case in framing.split(text, *self.syntax()))

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).write_text(content)


def load_bugs() -> list[Bug]:
    return [_load(path) for path in sorted(Path(__file__).with_name("problems").glob("*.yaml"))]


def _load(path: Path) -> Bug:
    parts = yaml.safe_load(path.read_text())
    wrong = parts["right"].replace(parts["wrong"]["replace"], parts["wrong"]["with"])
    solutions = {"brute.py": parts["brute"], "right.py": parts["right"], "wrong.py": wrong}
    files = {name: parts["input"] + body for name, body in solutions.items()}
    return Bug(
        path.stem,
        parts["least"],
        {"read.py": parts["read"], "gen.py": _GENERATOR_START + parts["gen"], **files},
    )
