"""Functions that early versions of Python 3 had, and that contest programs were fond of."""

import re

from judge.core.program import Dialect, Program
from judge.programs import syntax
from judge.programs.fixes import Fix, Fixes

_RESTORED = {
    ("time", "clock"): "import time\ntime.clock = time.process_time",
    ("fractions", "gcd"): """import fractions
def gcd(a, b):  # Unlike math.gcd, it takes the sign of b, and any kind of number.
    while b:
        a, b = b, a % b
    return a
fractions.gcd = gcd
fractions.__all__.append("gcd")""",
}


def fixes_for(program: Program) -> Fixes:
    code = "\n".join(syntax.without_python_comments(program.text_of(name)) for name in program.sources)
    return tuple(
        Fix(Dialect.OLDER_PYTHON_3, f"with the old `{module}.{name}`", prelude=prelude)
        for (module, name), prelude in _RESTORED.items()
        if _uses(code, module, name)
    )


def _uses(code: str, module: str, name: str) -> bool:
    if re.search(rf"\b{module}\.{name}\b|\bfrom +{module} +import .*\b{name}\b", code):
        return True
    has_another = re.search(rf"\b(def|import .*) {name}\b|\bimport {name}\b|\bfrom +math +import +\*", code)
    return bool(re.search(rf"\bfrom +{module} +import +\*[\s\S]*\b{name}\(", code)) and not has_another
