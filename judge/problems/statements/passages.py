"""What every kind of file is first turned into, and how large it may be."""

from typing import NamedTuple

MAX_CHARACTERS = 100_000
MAX_DEPTH = 100


class Passage(NamedTuple):
    """A line of text, or a block of preformatted lines. Formulas are still in TeX."""

    text: str
    is_block: bool = False
    is_heading: bool = False


class UnreadableError(Exception):
    """Says why a file cannot be read as a statement."""


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError(f"it has more than {MAX_CHARACTERS:,} characters of text")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UnreadableError(f"it is nested more than {MAX_DEPTH} deep")


def passages_of_text(text: str) -> list[Passage]:
    """Each line as it is, blank ones too. What stands between lines of backticks is a block."""
    check_length(len(text))
    passages: list[Passage] = []
    block: list[str] | None = None
    for line in text.split("\n"):
        is_fence = line.lstrip().startswith("```")
        if block is None and is_fence:
            block = []
        elif block is None:
            passages.append(Passage(line))
        elif is_fence:
            passages.append(Passage("\n".join(block), is_block=True))
            block = None
        else:
            block.append(line)
    return passages + [Passage(line) for line in block or ()]
