"""The default output validator's flags."""

from collections.abc import Sequence

from judge.core.comparison import Comparison, ComparisonKind
from judge.core.errors import UsageError, did_you_mean
from judge.core.yaml_reader import NUMBER

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}


def default_validator(flags: Sequence[str], where: object) -> Comparison:
    bounds: dict[str, float] = {}
    words = iter(flags)
    for flag in words:
        if flag in _TOLERANCES:
            if not NUMBER.fullmatch(value := next(words, "")):
                raise UsageError(f"{where}: the validator flag {flag} needs a number after it")
            bounds |= dict.fromkeys(_TOLERANCES[flag], float(value))
        elif flag not in _SWITCHES:
            raise UsageError(
                f"{where}: unknown validator flag '{flag}'{did_you_mean(flag, [*_SWITCHES, *_TOLERANCES])}"
            )
    return Comparison(
        ComparisonKind.ICPC,
        absolute=bounds.get("absolute"),
        relative=bounds.get("relative"),
        ignore_case="case_sensitive" not in flags,
        space_sensitive="space_change_sensitive" in flags,
    )
