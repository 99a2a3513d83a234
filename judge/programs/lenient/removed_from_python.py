"""Functions that early versions of Python 3 had, and that contest programs were fond of."""

import ast

from judge.core.program import Program
from judge.programs.lenient.fixes import Fix, Fixes, table
from judge.programs.python_2 import names_of
from judge.programs.python_imports import parse_python


def fixes_for(program: Program) -> Fixes:
    trees = filter(None, (parse_python(program.text_of(name)) for name in program.sources))
    used = {name for tree in trees for node in ast.walk(tree) for name in names_of(node)}
    fixes = []
    for dotted, prelude in table("python").items():
        module, name = dotted.split(".")
        is_starred = {f"{module}.*", name} <= used and not {"math.*", f"math.{name}"} & used
        if dotted in used or is_starred:
            fixes.append(Fix(f"with the old `{dotted}`", prelude=prelude))
    return tuple(fixes)
