"""Puts words with the same polynomial hash where a program will compare them."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from judge.programs.constants import constants_of
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.word import Word
from judge.search.attacks.attack import Attack, Victim
from judge.search.attacks.collisions import Twins, thue_morse, twins
from judge.search.growth.fillers import always
from judge.search.growth.pattern import Demand, Filler, Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop

_MOST_BASES, _MOST_MODULI = 4, 2
_LEAST_MODULUS = 10**5


def _words(workshop: Workshop) -> list[Slot]:
    return [slot for slot in workshop.holding(Holds.WORDS) if len(vars(slot.kind)["alphabet"].strip()) > 1]


def _backwards(words: Twins | None) -> Twins | None:
    return words and (words[0][::-1], words[1][::-1])


def _all_twins(constants: tuple[int, ...], letters: str) -> Iterator[Twins | None]:
    """For each hash that the constants suggest: with the powers falling, rising, and both at once."""
    for length in (128, 1024, 2048):
        yield thue_morse(letters, length)
    moduli = [each for each in constants if each >= _LEAST_MODULUS and pow(2, each - 1, each) == 1]
    moduli = sorted(moduli, reverse=True)[:_MOST_MODULI]
    bases = [each for each in constants if each >= len(letters) and each not in moduli]
    bases = sorted(bases, key=lambda each: pow(2, each - 1, each) != 1)[:_MOST_BASES]  # Primes are likeliest.
    for base, modulus in product(bases, moduli or (2**32, 2**64)):
        if found := twins(letters, base, modulus):
            yield from (found, _backwards(found))
            yield _backwards(twins([word[::-1] for word in found], base, modulus))
    for first, second in product(bases[:2], repeat=2) if len(moduli) == 2 else ():
        found = twins(letters, first, moduli[0])
        both = found and twins(found, second, moduli[1])
        yield from (both, _backwards(both))


def in_turn(words: tuple[str, ...], demand: Demand) -> list[str]:
    assert isinstance(demand.kind, Word)
    return [words[demand.turn % len(words)].ljust(demand.kind.least, demand.kind.alphabet.strip()[0])]


def position(offset: int, demand: Demand) -> list[int]:
    assert isinstance(demand.kind, Integer)
    return [demand.kind.low + offset]


def _layouts(workshop: Workshop, first: str, second: str) -> Iterator[Pattern]:
    """As words of their own; as the halves of one, with queries on them; and as a false palindrome."""
    slots, length = _words(workshop), len(first)
    positions = [slot.names for slot in workshop.holding(Holds.NUMBERS) if slot.moves]
    offsets = (0, length, length - 1) if len(positions) == 3 else (0, length - 1, length, 2 * length - 1)
    for opening in (first, first + second, first + second[::-1]):
        fillers: dict[tuple[str, ...], Filler] = {
            slot.names: always(length) for slot in workshop.holding(Holds.SCALAR)
        }
        for index, slot in enumerate(slots):
            words = (second, first) if index else (opening, second) if opening == first else (opening,)
            fillers[slot.names] = partial(in_turn, words)
            if slot.counted_by:
                fillers.setdefault((slot.counted_by,), always(len(words[0])))
        if opening == first + second[::-1]:
            offsets = (0, 2 * length - 1, 0, 2 * length - 1)
        fillers |= {
            names: partial(position, offset) for names, offset in zip(positions, offsets, strict=False)
        }
        yield workshop.plain.filling(fillers)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    letters = vars(_words(victim.workshop)[0].kind)["alphabet"].replace(" ", "")
    for found in dict.fromkeys(filter(None, _all_twins(constants_of(victim.program), letters))):
        yield from _layouts(victim.workshop, *found)


_MULTIPLIES_AND_ADDS = r"hash|\*[^;\n]*\+|\+[^;\n]*\*|\*="
ATTACK = Attack("an attack on string hashes", _patterns, _words, _MULTIPLIES_AND_ADDS, sizes=(2,))
