"""Families of integers on which arithmetic goes wrong. Each gives a member near a number above 3."""

import math
from collections.abc import Iterator

from judge.core.rng import Rng

_SMALL_FACTORS = (2, 2, 3, 5, 2, 3, 7, 2, 11, 13, 3, 17, 5, 19, 2, 23, 29, 31, 7, 37, 41, 43, 47)
"""In the order in which they add the most divisors."""


def primes_between(low: int, high: int) -> Iterator[int]:
    """From the top down. Fermat's test lets a few composites through, and those are hard inputs too."""
    return (each for each in range(high, max(low - 1, 1), -1) if each == 2 or pow(2, each - 1, each) == 1)


def prime(rng: Rng, near: int) -> int:
    return next(primes_between(2, near), 2)


def two_primes(rng: Rng, near: int) -> int:
    """The square of a prime, or the product of two that are close."""
    factor = prime(rng, math.isqrt(near))
    return factor * (factor if rng.chance(0.6) else prime(rng, factor - 1))


def square_or_cube(rng: Rng, near: int) -> int:
    root = math.isqrt(near)
    return rng.choice((root * root, root * root, root * (root + 1) // 2, round(math.cbrt(near)) ** 3))


def power(rng: Rng, near: int) -> int:
    base = rng.choice((2, 2, 3, 10, 10, rng.randint(2, 40)))
    return int(base ** int(math.log(near, base)))


def smooth(rng: Rng, near: int) -> int:
    """One with very many divisors."""
    product = 1
    for factor in _SMALL_FACTORS:
        product *= factor if product * factor <= near else 1
    return product


def patterned_digits(rng: Rng, near: int) -> int:
    """A palindrome, one digit throughout, or a run of zeros or nines at the end."""
    digits = str(near)
    half, cut = len(digits) // 2, rng.randint(1, len(digits))
    mirrored = digits[: len(digits) - half] + digits[:half][::-1]
    ends = (digits[:cut].ljust(len(digits), filler) for filler in "09")
    return int(rng.choice((mirrored, digits[0] * len(digits), *ends)))


FAMILIES = (prime, two_primes, square_or_cube, power, smooth, patterned_digits)
