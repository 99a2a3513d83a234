"""How one case of PROBLEM_ID is read. Validating, generating, shrinking and drawing follow from it."""

from judge import Reader


def read(r: Reader) -> list[int]:
    n = r.integer("n", 1, 1000)
    return r.array("a", n, -1000, 1000)
