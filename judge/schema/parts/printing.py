"""Writes a schema's parts as a Python file whose `read` accepts the same inputs."""

import keyword
from collections.abc import Iterator, Sequence

from judge.core.schema import Field, FramingStyle, Let, Part, Repeat, Schema, Variants, When
from judge.schema.parts.calls import ReaderCall, call_of, ends
from judge.schema.parts.editing import formulas_in, lists_filled, names_given, names_used, walk
from judge.schema.parts.formulas import EVERY, FUNCTIONS, imports_of, literal, names_in, with_names

_RESERVED = {"r", "_", "inf", "newline", "self", *FUNCTIONS, *keyword.kwlist}
_LONGEST_LINE = 100


def printed(schema: Schema) -> str:
    framing, writer = schema.framing, _ReadWriter(schema.preamble + schema.parts)
    lines = [f"FRAMING = {literal(framing.style.value)}"]
    lines += [f"SENTINEL = {literal(framing.sentinel)}"] if framing.sentinel else []
    lines += [f"MIN_CASES = {literal(framing.min_cases)}"] if framing.min_cases != 1 else []
    lines += [f"MAX_CASES = {literal(framing.max_cases)}"] if framing.style is not FramingStyle.SINGLE else []
    shared = ", ".join(map(writer.variable, sorted(names_given(schema.preamble) & names_used(schema.parts))))
    if schema.preamble:
        body = [*writer.function(schema.preamble), *([f"return {shared}"] if shared else [])]
        lines += ["", "", *_under("def preamble(r):", body)]
    body = [*([f"{shared} = r.shared"] if shared else []), *writer.function(schema.parts)]
    lines += ["", "", *_under("def read(r):", body)]
    imports = ["from math import inf", ""] if "inf" in writer.imports else []
    if rules := sorted(writer.imports - {"inf"}):
        imports += [f"from judge.shapes.rules import {', '.join(rules)}", ""]
    return "\n".join([*imports, *lines, ""])


def _under(opening: str, body: Sequence[str]) -> list[str]:
    return [opening, *(f"    {line}" for line in body or ["pass"])]


class _ReadWriter:
    def __init__(self, parts: tuple[Part, ...]) -> None:
        self._used = names_used(parts) | {each.name for each in walk(parts) if isinstance(each, Variants)}
        self._used |= {name.removeprefix(EVERY) for name in self._used}
        self._variables: dict[str, str] = {}
        """For the names that Python cannot use."""
        self.imports: set[str] = set()
        for name in sorted(names_given(parts)):
            if name in _RESERVED or not name.isidentifier():
                variable = f"{name}_" if name.isidentifier() else "value_"
                while variable in self._used or variable in self._variables.values():
                    variable += "_"
                self._variables[name] = variable

    def variable(self, name: str) -> str:
        return self._variables.get(name, name)

    def function(self, parts: Sequence[Part]) -> list[str]:
        return [*(f"{name} = []" for name in lists_filled(parts, self._used)), *self._block(parts)]

    def _code(self, formula: str) -> str:
        self.imports |= imports_of(formula)
        return with_names(formula, self._variables)

    def _call(self, call: ReaderCall) -> str:
        keywords = (f"{name}={self._code(text)}" for name, text in call.keywords.items())
        return f"r.{call.method}({', '.join([*map(self._code, call.arguments), *keywords])})"

    def _block(self, parts: Sequence[Part]) -> list[str]:
        lines: list[str] = []
        while parts:
            row = self._plain_integers(parts)
            line = self._ints(row) if len(row) > 1 else ""
            is_one_call = 0 < len(line) <= _LONGEST_LINE
            lines += [line] if is_one_call else self._lines(parts[0])
            parts = parts[len(row) if is_one_call else 1 :]
        return lines

    def _plain_integers(self, parts: Sequence[Part]) -> list[Field]:
        """Those at the start that `ints` can read."""
        row: list[Field] = []
        for part in parts:
            if not isinstance(part, Field) or part.kind != "integer" or part.options:
                break
            names = {part.name}.union(*(names_in(each.text) for each in formulas_in((part,))))
            is_special = part.name in self._variables or EVERY + part.name in self._used
            if is_special or (row and row[-1].ends_line) or any(each.name in names for each in row):
                break
            row.append(part)
        return row

    def _ints(self, row: list[Field]) -> str:
        keywords = {each.name: "({}, {})".format(*ends(each.bounds)) for each in row if each.bounds}
        call = self._call(
            ReaderCall("ints", [], keywords | ({} if row[-1].ends_line else {"newline": "False"}))
        )
        return f"{', '.join(keywords)} = {call}" if self._used & set(keywords) else call

    def _lines(self, part: Part) -> Iterator[str]:
        if isinstance(part, Let):
            yield f"{self.variable(part.name)} = {self._code(part.value.text)}"
        elif isinstance(part, When):
            yield from _under(f"if {self._code(part.condition.text)}:", self._block(part.body))
        elif isinstance(part, Repeat):
            yield from (f"{name} = []" for name in lists_filled(part.body, self._used))
            index = self.variable(part.index) if part.index in self._used else "_"
            yield from _under(f"for {index} in {self._call(call_of(part))}:", self._block(part.body))
        elif isinstance(part, Field | Variants) and part.name in self._used:
            yield from self._assignment(part)
        else:
            yield self._call(call_of(part))

    def _assignment(self, part: Field | Variants) -> Iterator[str]:
        variable = self.variable(part.name)
        yield f"{variable} = {self._call(call_of(part))}"
        if EVERY + part.name in self._used:
            yield f"{EVERY}{part.name}.append({variable})"
        if isinstance(part, Variants):
            for place, (tag, body) in enumerate(zip(part.tags, part.bodies, strict=True)):
                yield from _under(
                    f"{'elif' if place else 'if'} {variable} == {literal(tag)}:", self._block(body)
                )
