"""Two different words with the same polynomial hash."""

from collections.abc import Sequence

from judge.core.rng import Rng

Twins = tuple[str, str]
_BIRTHDAY_MODULUS, _LONGEST = 1 << 33, 1 << 12


def thue_morse(letters: str, length: int) -> Twins:
    """They collide for every odd base: modulo 2**32 from 128 letters, and modulo 2**64 from 1024."""
    first, second = letters[0], letters[1]
    while len(first) < length:
        first, second = first + second, second + first
    return first, second


def hash_of(word: str, base: int, modulus: int) -> int:
    value = 0
    for letter in word:
        value = (value * base + ord(letter)) % modulus
    return value


def twins(pieces: Sequence[str], base: int, modulus: int) -> Twins | None:
    """Made of `pieces`, which are of one length. If those collide under another hash, so do the twins."""
    if modulus <= _BIRTHDAY_MODULUS:
        return _by_birthday(pieces, base, modulus)
    return _by_tree(pieces, base, modulus)


def _by_birthday(pieces: Sequence[str], base: int, modulus: int) -> Twins | None:
    """Among all the pairs of a few hundred halves, two most likely have the same hash."""
    rng, wanted, length = Rng("birthday"), int(2.5 * modulus**0.25) + 2, 1
    while len(pieces) ** (2 * length) < 50 * modulus:
        length += 1
    halves = dict.fromkeys("".join(rng.choices(pieces, k=length)) for _ in range(wanted))
    hashes = [(hash_of(half, base, modulus), half) for half in halves]
    shift, seen = pow(base, length * len(pieces[0]), modulus), dict[int, Twins]()
    for left_hash, left in hashes:
        for right_hash, right in hashes:
            earlier = seen.setdefault((left_hash * shift + right_hash) % modulus, (left, right))
            if earlier != (left, right):
                return "".join(earlier), left + right
    return None


def _by_tree(pieces: Sequence[str], base: int, modulus: int) -> Twins | None:
    """Sorts the powers of the base and subtracts neighbours, again and again, until a difference is zero."""
    step, length = pow(base, len(pieces[0]), modulus), 64
    while (length := 2 * length) * len(pieces[0]) <= _LONGEST:
        sums = [(pow(step, length - 1 - place, modulus), [place], list[int]()) for place in range(length)]
        while len(sums) > 1 and min(sums)[0]:
            sums.sort()
            pairs = zip(sums[::2], sums[1::2], strict=True)
            sums = [(high[0] - low[0], high[1] + low[2], high[2] + low[1]) for low, high in pairs]
        total, added, taken = min(sums)
        if total == 0:
            first, second = (
                "".join(pieces[place in places] for place in range(length))
                for places in (set(added), set(taken))
            )
            return first, second
    return None
