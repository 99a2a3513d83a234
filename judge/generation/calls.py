"""Calls a generator with its YAML parameters, typed by its signature."""

import inspect
from collections.abc import Callable
from typing import Any

from judge.errors import InvalidInputError, ProblemError, UsageError, did_you_mean
from judge.formats.problem_module import ProblemModule
from judge.formats.reader import Case
from judge.model.case_sets import Entry, Parameter, Value
from judge.rng import Rng
from judge.text import one_line
from judge.yaml_reader import BOOLEANS, INTEGER, NUMBER

_KINDS = {"int": "a whole number", "float": "a number", "bool": "true or false", "str": "text"}


class Call:
    """An entry of a case set, checked against its generator and ready to be drawn from."""

    def __init__(self, author: ProblemModule | None, entry: Entry, file: str) -> None:
        self.entry, self._file = entry, file
        generators = author.generators() if author else {}
        if author is None or entry.generator not in generators:
            advice = (
                did_you_mean(entry.generator, generators)
                or "; a generator is a function whose first parameter is `rng`"
            )
            raise UsageError(f"{file}:{entry.line}: unknown generator '{entry.generator}'{advice}")
        self._author, self._function = author, generators[entry.generator]
        self._values = self._typed_parameters(self._function)
        # Of this entry alone, so that adding, moving or recounting another changes nothing here.
        self._identity = repr([(each.name, each.kind, values) for each, values in self._values])

    def _typed_parameters(self, function: Callable[..., Any]) -> list[tuple[Parameter, list[Any]]]:
        accepted = list(inspect.signature(function).parameters.values())[1:]
        named = {
            each.name: each for each in accepted if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        }
        takes_any = any(each.kind is each.VAR_KEYWORD for each in accepted)
        typed = []
        for given in self.entry.params:
            if given.name not in named and not takes_any:
                unknown = (
                    f"'{self.entry.generator}' has no parameter "
                    f"'{given.name}'{did_you_mean(given.name, named)}"
                )
                raise UsageError(f"{self._file}:{given.line}: {unknown}")
            kind = _kind_of(named[given.name]) if given.name in named and given.kind != "list" else ""
            typed.append((given, [self._typed(given, value, kind) for value in given.values]))
        for name in named.keys() - {given.name for given in self.entry.params}:
            if named[name].default is inspect.Parameter.empty:
                raise UsageError(
                    f"{self._file}:{self.entry.line}: '{self.entry.generator}' needs the parameter '{name}'"
                )
        return typed

    def _typed(self, parameter: Parameter, value: Value, kind: str) -> Any:
        text, digits = value.text, value.text.replace("_", "")
        if (kind == "str" or (value.quoted and not kind)) and parameter.kind != "range":
            return text
        if kind in ("", "int") and INTEGER.fullmatch(text):
            return int(digits)
        if kind == "int" and NUMBER.fullmatch(text) and "e" in text.lower() and float(digits).is_integer():
            return int(float(digits))
        if kind in ("", "float") and NUMBER.fullmatch(text):
            return float(digits)
        if text.lower() in (BOOLEANS if kind == "bool" else () if kind else ("true", "false")):
            return BOOLEANS[text.lower()]
        if not kind:
            return text
        raise UsageError(
            f"{self._file}:{parameter.line}: "
            f"`{parameter.name}` must be {_KINDS[kind]}, but is '{one_line(text)}'"
        )

    @property
    def widest_range(self) -> int:
        return int(
            max([0, *(values[1] - values[0] for each, values in self._values if each.kind == "range")])
        )

    def draw(self, *seed: int | str, reach: float = float("inf")) -> Case:
        """One validated case."""
        with self._author.guard(f"the generator '{self.entry.generator}'"):
            draft = self.draft(Rng(self.entry.generator, self._identity, *seed), reach)
        return self.validated(*draft)

    def draft(self, rng: Rng, reach: float) -> tuple[str, dict[str, Any]]:
        """A case's text, and the arguments that made it. The caller guards the author's code.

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
            return self._author.parse(text)
        except InvalidInputError as error:
            shown = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
            raise ProblemError(
                f"{self._file}:{self.entry.line}: {self.entry.generator}({shown}) "
                f"made an invalid case: {error}"
            ) from None


def _kind_of(parameter: inspect.Parameter) -> str:
    name = getattr(parameter.annotation, "__name__", parameter.annotation)
    if parameter.annotation is parameter.empty and isinstance(parameter.default, str | bool):
        name = type(parameter.default).__name__
    return name if isinstance(name, str) and name in _KINDS else ""


def _pick(rng: Rng, kind: str, values: list[Any], reach: float) -> Any:
    if kind == "range":
        low, high = values
        if isinstance(low, int) and isinstance(high, int):
            return rng.randint(low, high if high - low <= reach else low + int(reach))
        return rng.uniform(low, high)
    return list(values) if kind == "list" else values[0] if kind == "value" else rng.choice(values)
