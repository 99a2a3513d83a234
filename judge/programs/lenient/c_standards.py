"""Which older standards are worth a compile. An ordinary mistake must not wait for all of them."""

import re
from collections.abc import Iterator, Mapping

from judge.core.program import Program
from judge.programs.diagnostics import own_place
from judge.programs.lenient.c_dialects import code_of, errors_of, is_c, renamings
from judge.programs.lenient.fixes import Fix, Fixes, Rebuild, table

_AMBIGUOUS = r"reference to [‘'](\w+)[’'] is ambiguous|call of overloaded [‘'](\w+)\(.* is ambiguous"
_LATER_KEYWORDS = (
    r"\b(concept|requires|co_\w+|char8_t|const(eval|init|expr)|nullptr|decltype|noexcept|align(as|of)|auto)\b"
)
_NEEDS_CPP11 = r"\bauto\s*&*\s*\w+\s*[=:]|\busing\s+\w+\s*=|\b(nullptr|emplace_back|unordered_map\s*<)"


def alternatives(attempt: Rebuild, fixes: Fixes, standards: Mapping[str, Fix]) -> Iterator[Fixes]:
    """What to add to `fixes`, each on its own, once the compiler's messages ask for nothing more."""
    failed = attempt(fixes)
    errors, left = errors_of(failed), dict(standards)
    renamed = tuple(renamings(_AMBIGUOUS, failed))
    eleven = left.pop("C++11", None)  # It accepts nothing but `gets` that C++14 does not.
    if re.search(r"[‘'`]gets[’']", "\n".join(errors)):
        if eleven:
            yield (eleven,)
        prelude = table("removed")["gets"]
        renamed = (Fix("with the old `gets`", prelude=prelude), *renamed)
        yield renamed
    elif renamed:
        yield tuple(left.values())[:1]
        yield renamed
    elif not errors or _is_slip(errors[0], failed.program):
        return
    if re.search(_NEEDS_CPP11, code_of(failed.program)):
        left.pop("C++98", None)
    for name, standard in left.items():
        # What C++14 refuses on the same line as the newest standard, the one between refuses too.
        if name == "C++17" and "C++14" in left:
            under_14 = errors_of(attempt((*fixes, left["C++14"], *renamed)))
            if under_14 and under_14[0].partition("error")[0] == errors[0].partition("error")[0]:
                continue
        yield (standard, *renamed)


def _is_slip(error: str, program: Program) -> bool:
    """An error that every standard would report."""
    if re.search(r"error: expected|error: stray|error: missing terminating", error):
        place = own_place(error, program)
        return place is not None and not re.search(_LATER_KEYWORDS, program.line_of(*place))
    is_removed = re.search(r"random_shuffle|auto_ptr|bind[12]|_fun\b|[a-z]_function\b|not[12]", error)
    is_unlinked = "undefined reference" in error and not is_c(program.language)
    return not is_removed and bool(
        is_unlinked or re.search("not declared|undeclared|fatal error: [^>]*$", error)
    )
