"""Rearranges a sequence, keeping its length: numbers, letters, rows or the rounds of a loop."""

from collections.abc import Sequence
from typing import Any, TypeVar

from judge.core.rng import Rng

T = TypeVar("T")


def rearranged(items: Sequence[T], rng: Rng, donor: Sequence[T] = (), can_sort: bool = True) -> list[T]:
    """With one piece, or the whole, repeated, reversed, sorted, mirrored, moved, or taken from the donor."""
    whole = list(items)
    if not whole:
        return whole
    start = 0 if rng.chance(0.4) else rng.randrange(len(whole))
    end = len(whole) if rng.chance(0.5) else rng.randint(start + 1, len(whole))
    piece: list[Any] = whole[start:end]
    size, cut = len(piece), rng.randrange(len(piece))
    match rng.randrange(8 if donor else 6):
        case 0:
            piece = stretched(piece[: rng.choice((1, 2, 3, cut + 1))], size)
        case 1 if can_sort:
            piece.sort(reverse=rng.chance(0.4))
        case 1 | 2:
            piece.reverse()
        case 3:
            piece[size - size // 2 :] = piece[: size // 2][::-1]
        case 4:
            piece = piece[cut:] + piece[:cut]
        case 5:
            piece[0], piece[cut] = piece[cut], piece[0]
        case _:
            taken = donor[rng.randrange(len(donor)) :][:size]
            piece[: len(taken)] = taken
    whole[start:end] = piece
    return whole


def stretched(items: Sequence[T], length: int) -> list[T]:
    """Repeated, or cut, to a length."""
    return (list(items) * (length // max(1, len(items)) + 1))[: max(0, length)]
