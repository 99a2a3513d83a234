"""Restyles an array, a table or a word that its kind has made, with the numbers and words of its case."""

from typing import Any

from judge import shapes
from judge.core.rng import Rng
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Numeric
from judge.schema.kinds.intervals import Intervals
from judge.schema.kinds.line import ODD_CHARACTERS
from judge.schema.kinds.word import Word
from judge.schema.varying.numbers import CasePalette, Draw
from judge.schema.varying.pieces import rearranged, stretched
from judge.shapes.common import picks

_MOST_DRAWN = 3000
"""A longer list repeats these."""


def drawn_numbers(count: int, low: int, high: int, draw: Draw, palette: CasePalette) -> list[int]:
    rng, earlier = palette.rng, palette.numbers
    start, outer, palette.times = len(earlier), palette.times, min(count, _MOST_DRAWN) or 1
    for _ in range(min(count, _MOST_DRAWN)):
        earlier.append(draw(low, high))
    numbers, palette.times = earlier[start:], outer
    numbers += picks(rng, numbers, count - len(numbers))
    if start and numbers and rng.chance(0.2):
        _plant(numbers, earlier[rng.randrange(min(start, 4))], low, high, palette)
    return rearranged(numbers, rng) if rng.chance(0.2) else numbers


def _plant(numbers: list[int], target: int, low: int, high: int, palette: CasePalette) -> None:
    """Makes one of them, or a few of them together, come to an earlier value."""
    rng = palette.rng
    count = min(len(numbers), rng.choice((1, 2, 2, 3, rng.randint(1, 8))))
    if count * low <= target <= count * high:
        start = rng.randint(0, len(numbers) - count)
        places = range(start, start + count) if rng.chance(0.4) else rng.sample(range(len(numbers)), count)
        for left, place in zip(range(count - 1, -1, -1), places, strict=True):
            numbers[place] = palette.uniform(max(low, target - left * high), min(high, target - left * low))
            target -= numbers[place]


def with_drawn_numbers(kind: Numeric[Any], value: Any, draw: Draw, palette: CasePalette) -> Any:
    count = len(kind.numbers(value))
    return in_order(kind, kind.with_numbers(value, drawn_numbers(count, kind.low, kind.high, draw, palette)))


def in_order(kind: object, value: Any) -> Any:
    """Sorted as far as its kind demands."""
    if isinstance(kind, Array) and kind.is_sorted:
        return sorted(value, reverse=kind.descending)
    return [tuple(sorted(row)) for row in value] if isinstance(kind, Intervals) else value


def with_sum(numbers: list[int], low: int, high: int, total: int, is_exact: bool) -> list[int]:
    """Scaled to sum to the total, or to at most that."""
    above, room = sum(numbers) - low * len(numbers), total - low * len(numbers)
    if room < 0 or (above <= room and not is_exact):
        return numbers
    scaled = [min(high, low + (x - low) * room // max(1, above)) for x in numbers]
    missing = total - sum(scaled)
    for place in range(len(scaled) if is_exact else 0):
        more = min(missing, high - scaled[place])
        scaled[place], missing = scaled[place] + more, missing - more
    return scaled


def echoed_word(kind: Word, word: str, palette: CasePalette) -> str:
    """A piece, a copy or an anagram of an earlier word, or one that holds it; else with a pattern in it."""
    rng = palette.rng
    if not palette.words or not (earlier := rng.choice(palette.words[-8:])):
        return "".join(rearranged(word, rng))
    start = rng.choice((0, rng.randrange(len(earlier)), max(0, len(earlier) - len(word))))
    match rng.randrange(5):
        case 0:
            text = earlier
        case 1:
            text = earlier[start : start + rng.randint(1, max(1, len(word)))]
        case 2:
            text = "".join(rearranged(earlier, rng, word))
        case 3:
            text = "".join(letter for letter in earlier if rng.random() < 0.6)
        case _:
            place = rng.randint(0, max(0, len(word) - len(earlier)))
            text = word[:place] + earlier + word[place + len(earlier) :]
    return "".join(stretched(text, min(max(len(text), kind.least), kind.most)))


def nearly_balanced(kind: Word, word: str, rng: Rng) -> str:
    """Random brackets go wrong within a few characters, so they would never try a deep stack."""
    text = shapes.brackets(
        rng, len(word) - len(word) % 2, rng.choice(shapes.BRACKET_SHAPES), pairs=kind.bracket_pairs
    )
    place = rng.randint(0, len(text))
    return text if rng.chance(0.6) else text[:place] + rng.choice(word or " ") + text[place + 1 :]


def echoed_list(earlier: list[Any], length: int, rng: Rng) -> list[Any]:
    """A copy of an earlier list, or that one reversed, rotated, shuffled or otherwise rearranged."""
    cut = rng.randrange(len(earlier))
    copies = (earlier, earlier[::-1], earlier[cut:] + earlier[:cut], rng.sample(earlier, len(earlier)))
    copy = rng.choice(copies)
    return stretched(rearranged(copy, rng) if rng.chance(0.3) else copy, length)


def with_odd_characters(text: str, palette: CasePalette) -> str:
    """For free text: capitals, digits and signs, and often characters beyond ASCII."""
    rng = palette.rng
    others, share = rng.choice((ODD_CHARACTERS, "AZ09.,-_'\"\\<&%")), rng.choice((0.1, 0.5))
    return "".join(rng.choice(others) if rng.random() < share else letter for letter in text)
