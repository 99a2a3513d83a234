"""Frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which every command would pay for.
"""

import inspect
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields, is_dataclass
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`, but nothing is compiled."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else `dataclass` would spend most of its time making one.
    made: Any = dataclass(cls, init=False, eq=False, repr=False, frozen=is_dataclass(cls))
    made.__dataclass_params__.frozen = True  # As is true, and as a subclass must find it.
    key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: key(self) == key(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(key(self)[1:])
    made.__init__, made.__signature__ = _initialiser(made), _FieldSignature()
    made.__repr__, made.__setattr__, made.__delattr__ = _described, _refuse, _refuse
    return cls


def _initialiser(cls: Any) -> object:
    defaults = {each.name: each.default for each in fields(cls)}
    names, checks_itself = tuple(defaults), hasattr(cls, "__post_init__")
    unset: list[tuple[str, Any]]
    unset = [(each.name, each.default_factory) for each in fields(cls) if each.default is MISSING]

    def __init__(self: Any, /, *given: Any, **named: Any) -> None:
        values = self.__dict__
        values |= defaults
        values.update(zip(names, given))  # noqa: B905 - the others are named, or have defaults
        values |= named
        if (
            len(given) > len(names)
            or len(values) > len(names)
            or (named and named.keys() & names[: len(given)])
        ):
            raise TypeError(f"{cls.__name__} takes each of these once, and nothing else: {', '.join(names)}")
        for name, make in unset:
            if values[name] is MISSING:
                if make is MISSING:
                    raise TypeError(f"{cls.__name__} needs `{name}`")
                values[name] = make()
        if checks_itself:
            self.__post_init__()

    return __init__


class _FieldSignature:
    """What `help` and `inspect` show as a record's parameters."""

    def __get__(self, instance: object, cls: Any) -> inspect.Signature:
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        return inspect.Signature([inspect.Parameter(each.name, kind) for each in fields(cls)])


def _described(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({values})"


def _refuse(self: Any, name: str, *value: object) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")
