"""Reads JSON back into result values, by their annotations."""

import dataclasses
import enum
import functools
import types
import typing
from typing import Any, TypeVar

T = TypeVar("T")


class ShapeError(ValueError):
    def __init__(self, problem: str) -> None:
        self.problem, self.place = problem, ""

    def __str__(self) -> str:
        return f"{self.place.lstrip('.') or 'the top level'}: {self.problem}"


def from_json(kind: type[T], value: Any) -> T:
    """Unknown keys are ignored and missing ones take their defaults, so that formats can grow."""
    return typing.cast(T, _decoder(typing.cast(Any, kind))(value))


def _inside(step: str | int, decode: Any, value: Any) -> Any:
    try:
        return decode(value)
    except ShapeError as error:
        error.place = (f"[{step}]" if isinstance(step, int) else f".{step}") + error.place
        raise


def _expect(value: Any, kinds: tuple[type, ...], name: str) -> Any:
    if type(value) not in kinds:
        raise ShapeError(f"expected {name}")
    return value


@functools.cache
def _decoder(kind: Any) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        present = _decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin is dict:
        entry = _decoder(arguments[1])
        return lambda value: {
            k: _inside(k, entry, v) for k, v in _expect(value, (dict,), "an object").items()
        }
    if origin is not None:
        item = _decoder(arguments[0])
        return lambda value: tuple(
            _inside(i, item, v) for i, v in enumerate(_expect(value, (list,), "a list"))
        )
    if dataclasses.is_dataclass(kind):
        return _record_decoder(kind)
    if issubclass(kind, enum.Enum):
        return functools.partial(_member, kind)
    name = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}[kind]
    return functools.partial(_expect, kinds=(int, float) if kind is float else (kind,), name=name)


def _member(kind: type[enum.Enum], value: Any) -> enum.Enum:
    try:
        return kind(value)
    except ValueError:
        raise ShapeError(f"expected one of {', '.join(member.value for member in kind)}") from None


def _record_decoder(kind: Any) -> Any:
    decoders = {name: _decoder(hint) for name, hint in typing.get_type_hints(kind).items()}
    missing = dataclasses.MISSING
    required = {
        f.name for f in dataclasses.fields(kind) if f.default is missing and f.default_factory is missing
    }

    def decode(value: Any) -> Any:
        if absent := required - _expect(value, (dict,), "an object").keys():
            raise ShapeError(f"the key '{min(absent)}' is missing")
        return kind(**{k: _inside(k, decoders[k], v) for k, v in value.items() if k in decoders})

    return decode
