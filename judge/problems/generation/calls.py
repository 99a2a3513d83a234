"""Calls a generator with its YAML parameters, typed by its signature."""

import inspect
from collections.abc import Callable
from typing import Any

from judge.core.case_sets import Entry, EntryParameter, ParameterKind, WrittenValue
from judge.core.errors import InvalidInputError, ProblemError, UsageError, did_you_mean
from judge.core.rng import Rng
from judge.core.text import one_line
from judge.core.yaml_reader import BOOLEANS, INTEGER, NUMBER
from judge.schema.problem_module import ProblemModule
from judge.schema.reader import Case

_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


class GeneratorEntry:
    """An entry of a case set, checked against its generator and ready to be drawn from."""

    def __init__(self, module: ProblemModule | None, entry: Entry, file: str) -> None:
        self.entry, self._file, self.place = entry, file, f"{file}:{entry.line}"
        generators = module.generators() if module else {}
        if module is None or entry.generator not in generators:
            advice = (
                did_you_mean(entry.generator, generators)
                or "; a generator is a function whose first parameter is `rng`"
            )
            raise UsageError(f"{self.place}: unknown generator '{entry.generator}'{advice}")
        self.module, self._function = module, generators[entry.generator]
        self._values = self._typed_parameters(self._function)
        # Of this entry alone, so that adding, moving or recounting another changes nothing here.
        self._identity = repr([(each.name, each.kind.value, values) for each, values in self._values])

    def _typed_parameters(self, function: Callable[..., Any]) -> list[tuple[EntryParameter, list[Any]]]:
        accepted = list(inspect.signature(function).parameters.values())[1:]
        named = {
            each.name: each for each in accepted if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        }
        takes_any = any(each.kind is each.VAR_KEYWORD for each in accepted)
        typed = []
        for given in self.entry.params:
            if given.name not in named and not takes_any:
                unknown = f"'{self.entry.generator}' has no parameter '{given.name}'"
                raise UsageError(f"{self._file}:{given.line}: {unknown}{did_you_mean(given.name, named)}")
            is_typed = given.name in named and given.kind is not ParameterKind.LIST
            kind = _kind_of(named[given.name]) if is_typed else None
            typed.append((given, [self._typed(given, value, kind) for value in given.values]))
        if missing := required_parameters(function) - {given.name for given in self.entry.params}:
            raise UsageError(f"{self.place}: '{self.entry.generator}' needs the parameter '{min(missing)}'")
        return typed

    def _typed(self, parameter: EntryParameter, value: WrittenValue, kind: type | None) -> Any:
        text, digits = value.text, value.text.replace("_", "")
        if (kind is str or (value.quoted and not kind)) and parameter.kind is not ParameterKind.RANGE:
            return text
        if kind in (None, int) and INTEGER.fullmatch(text):
            return int(digits)
        if kind is int and NUMBER.fullmatch(text) and "e" in text.lower() and float(digits).is_integer():
            return int(float(digits))
        if kind in (None, float) and NUMBER.fullmatch(text):
            return float(digits)
        if (kind is bool and text.lower() in BOOLEANS) or (not kind and text.lower() in ("true", "false")):
            return BOOLEANS[text.lower()]
        if not kind:
            return text
        raise UsageError(
            f"{self._file}:{parameter.line}: "
            f"`{parameter.name}` must be {_KINDS[kind]}, but is '{one_line(text)}'"
        )

    @property
    def widest_range(self) -> int:
        ranges = (values for each, values in self._values if each.kind is ParameterKind.RANGE)
        return int(max((high - low for low, high in ranges), default=0))

    def draw(self, *seed: int | str, reach: float = float("inf")) -> Case:
        """One validated case."""
        with self.module.guard(f"the generator '{self.entry.generator}'"):
            draft = self.draft(Rng(self.entry.generator, self._identity, *seed), reach)
        return self.validated(*draft)

    def draft(self, rng: Rng, reach: float) -> tuple[str, dict[str, Any]]:
        """A case's text, and the arguments that made it. The caller guards the module.

        `reach` narrows each integer range to that many values from its low end.
        """
        arguments = {
            parameter.name: _pick(rng, parameter.kind, values, reach) for parameter, values in self._values
        }
        made = self._function(rng, **arguments)
        if not isinstance(made, str):
            if not isinstance(made, list | tuple) or not all(isinstance(line, str) for line in made):
                raise TypeError(f"it must return the text of one case, not {type(made).__name__}")
            made = "\n".join(made)
        return made if made.endswith("\n") else made + "\n", arguments

    def validated(self, text: str, arguments: dict[str, Any]) -> Case:
        try:
            return self.module.parse(text)
        except InvalidInputError as error:
            shown = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
            call = f"{self.entry.generator}({shown})"
            raise ProblemError(f"{self.place}: {call} made an invalid case: {error}") from None


def required_parameters(generator: Callable[..., Any]) -> set[str]:
    _, *parameters = inspect.signature(generator).parameters.values()
    named = (each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL))
    return {each.name for each in named if each.default is each.empty}


def _kind_of(parameter: inspect.Parameter) -> type | None:
    name = getattr(parameter.annotation, "__name__", parameter.annotation)
    if parameter.annotation is parameter.empty and isinstance(parameter.default, str | bool):
        name = type(parameter.default).__name__
    return next((kind for kind in _KINDS if kind.__name__ == name), None)


def _pick(rng: Rng, kind: ParameterKind, values: list[Any], reach: float) -> Any:
    if kind is ParameterKind.RANGE:
        low, high = values
        if isinstance(low, int) and isinstance(high, int):
            return rng.randint(low, high if high - low <= reach else low + int(reach))
        return rng.uniform(low, high)
    if kind is ParameterKind.CHOICE:
        return rng.choice(values)
    return list(values) if kind is ParameterKind.LIST else values[0]
