from judge import Reader


def read(r: Reader) -> int:
    return r.integer("n", 4, 1000)


def check(case: int, expected: str, got: str):
    if not got.isdecimal():
        return "not a number"
    return 1 < int(got) < case and case % int(got) == 0
