"""The small moves from which the kinds build their shrinking."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from judge.core.errors import InvalidInputError
from judge.core.rng import Rng

T = TypeVar("T")


class Cut(NamedTuple):
    """Where to take items from whichever arrays, rows, columns and loops turn out shorter."""

    start: int = 1 << 60
    merge: bool = False
    """Fold what is dropped into its neighbour: add numbers up, and keep a grid's rarer characters."""

    def split(self, items: Sequence[T], length: int) -> tuple[list[T], list[T], int]:
        """What is kept, what is dropped, and the index of the dropped items' neighbour."""
        if not 0 <= length <= len(items):
            raise InvalidInputError("an edit may not lengthen anything")
        start = min(self.start, length)
        end = start + len(items) - length
        return [*items[:start], *items[end:]], list(items[start:end]), max(0, start - 1)


def windows(length: int, longest: int, most: int = 120) -> Iterator[tuple[int, int]]:
    """(start, size) stretches of a sequence, from the longest down to single items.

    The length may be a number such as 10**18 that only bounds other values, so nothing is listed in full.
    """
    size = min(longest, length)
    while size > 0:
        last, stride = length - size, 1 if length <= 12 else size
        count = (last + stride - 1) // stride + 1
        yield from ((min(index * stride, last), size) for index in range(0, count, 1 + count // most))
        size = size // 2 if size > 3 else size - 1


def clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def snapped(value: int, low: int, step: int) -> int:
    """Down to one of low, low + step and so on."""
    return value - (value - low) % step


def letter_ranks(text: str, alphabet: str) -> int:
    return sum(rank * text.count(letter) for rank, letter in enumerate(alphabet))


def plainer(text: str, alphabet: str) -> Iterator[str]:
    """With one letter turned into the alphabet's first, over a stretch; or with two letters traded."""
    for start, size in windows(len(text), len(text)):
        stretch = text[start : start + size]
        for letter in sorted(set(stretch) - {alphabet[0]}):
            yield text[:start] + stretch.replace(letter, alphabet[0]) + text[start + size :]
    for letter in sorted(set(text)):
        for earlier in alphabet[: max(0, alphabet.find(letter))][:3]:
            yield text.translate({ord(letter): earlier, ord(earlier): letter})


def stirred(text: str, alphabet: str, rng: Rng) -> str:
    """With two letters swapped, or one changed."""
    if not (letters := list(text)):
        return text
    first, second = rng.randrange(len(text)), rng.randrange(len(text))
    if rng.chance(0.6):  # Move something that is there, rather than an empty cell.
        wanted = rng.choice(sorted(set(text)))
        first = rng.choice([index for index, letter in enumerate(text) if letter == wanted])
    if rng.chance(0.7):
        letters[first], letters[second] = letters[second], letters[first]
    else:
        letters[first] = rng.choice(alphabet[:2])
    return "".join(letters)
