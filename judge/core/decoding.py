"""Reads JSON back into result values, by their annotations."""

import functools
import math
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")
_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def from_json(kind: type[T], value: Any) -> T:
    """Unknown keys are ignored and missing ones take their defaults, so that formats can grow."""
    import cattrs  # Slow to load, and writing a result does not need it.

    try:
        return _converter().structure(value, kind)
    except cattrs.BaseValidationError as error:
        cause, _, place = cattrs.transform_error(error, format_exception=_cause)[0].rpartition(" @ $")
        raise ValueError(f"{place.lstrip('.') or 'the top level'}: {cause}") from None


def _cause(error: BaseException, kind: type | None) -> str:
    if isinstance(error, KeyError):
        return f"the key {error} is missing"
    return str(error) if isinstance(error, ValueError) else "it has the wrong shape"


def _scalar(value: object, kind: type) -> object:
    if issubclass(kind, Enum):
        if value not in list(kind):
            raise ValueError(f"expected one of {', '.join(member.value for member in kind)}")
        return kind(value)
    is_number = type(value) is int or (type(value) is float and math.isfinite(value))
    if not (is_number if kind is float else type(value) is kind):
        raise ValueError(f"expected {_NAMES[kind]}")
    return value


@functools.cache
def _converter() -> "cattrs.Converter":
    import cattrs  # As above.

    converter = cattrs.Converter()
    for kind in _NAMES:  # By itself the library would turn any value into these. Our enums are strings too.
        converter.register_structure_hook(kind, _scalar)
    return converter
