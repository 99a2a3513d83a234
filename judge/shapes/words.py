"""Words and bracket strings."""

from judge.core.rng import Rng
from judge.shapes.common import check_shape, picks

WORD_SHAPES = (
    "random", "few", "equal", "sorted", "reversed", "runs", "periodic", "palindrome", "fibonacci", "distinct",
)  # fmt: skip
BRACKET_SHAPES = ("random", "nested", "flat", "periodic")


def word(rng: Rng, n: int, alphabet: str = "abcdefghijklmnopqrstuvwxyz", shape: str = "random") -> str:
    """`n` characters of `alphabet`."""
    check_shape(shape, WORD_SHAPES)
    if n <= 0:
        return ""
    few = alphabet[: rng.randint(2, 3)] if rng.chance(0.5) else "".join(rng.choices(alphabet, k=3))
    if shape == "equal":
        return rng.choice(alphabet) * n
    if shape == "periodic":
        text = ("".join(rng.choices(few, k=rng.randint(2, 5))) * n)[:n]
        return text[:-1] + rng.choice(few) if rng.chance(0.3) else text
    if shape == "fibonacci":
        shorter, text = alphabet[:2][-1], alphabet[0]
        while len(text) < n:
            shorter, text = text, text + shorter
        return text[:n]
    if shape == "runs":
        longest = rng.randint(2, max(2, n // 2))
        runs = (rng.choice(few) * rng.randint(1, longest) for _ in range(4 * n // longest + 2))
        return "".join(runs).ljust(n, few[0])[:n]
    if shape == "distinct" and n <= len(alphabet):
        return "".join(rng.sample(alphabet, n))
    is_few = shape == "few" or (shape != "random" and rng.chance(0.5))
    letters = picks(rng, few if is_few else alphabet, n)
    if shape == "palindrome":
        letters[n - n // 2 :] = letters[: n // 2][::-1]
    elif shape in ("sorted", "reversed"):
        letters.sort(reverse=shape == "reversed")
    return "".join(letters)


def brackets(rng: Rng, n: int, shape: str = "random", *, pairs: str = "()") -> str:
    """A balanced string of `n` characters. `pairs` lists each opening bracket and then its partner."""
    check_shape(shape, BRACKET_SHAPES)
    if n % 2:
        raise ValueError(f"a balanced string cannot have {n} characters")
    deepest = {"flat": 1, "periodic": rng.randint(2, 4)}.get(shape, n)
    written: list[str] = []
    closers: list[str] = []
    opens = True
    for left in range(n, 0, -1):
        depth = len(closers)
        if depth in (0, left, deepest):
            opens = depth == 0
        elif shape == "random":  # This chance makes every balanced string as likely as any other.
            opens = rng.random() * 2 * left * (depth + 1) >= depth * (left + depth + 2)
        if opens:
            index = 2 * rng.randrange(len(pairs) // 2)
            closers.append(pairs[index + 1])
            written.append(pairs[index])
        else:
            written.append(closers.pop())
    return "".join(written)
