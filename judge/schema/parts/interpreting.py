"""Makes a `read` of a schema's parts: each part becomes a small function, once."""

from collections.abc import Callable, Sequence
from typing import Any

from judge.core.errors import UsageError
from judge.core.schema import Field, Formula, Let, Part, Repeat, Variants, When
from judge.schema.parts.calls import WORDS, ReaderCall, call_of
from judge.schema.parts.editing import lists_filled, names_given, names_used, walk
from judge.schema.parts.formulas import EVERY, Values, added_names_in, evaluator, names_in
from judge.schema.reader import Read, Reader
from judge.schema.sampling.roles import Purpose

Action = Callable[[Reader, Values], Any]


def interpreted(parts: tuple[Part, ...], preamble: tuple[Part, ...]) -> dict[str, Read]:
    """`read`, and `preamble` if there is one."""
    return Interpreter(parts, preamble).functions


class Interpreter:
    def __init__(self, parts: tuple[Part, ...], preamble: tuple[Part, ...]) -> None:
        self.parts = preamble + parts
        self.used = names_used(self.parts)
        if unknown := self.used - names_given(self.parts):
            raise UsageError(f"a formula uses '{min(unknown)}', which is no value of the format")
        self.functions = {"read": self._function(parts, is_shared=False)}
        if preamble:
            self.functions["preamble"] = self._function(preamble, is_shared=True)

    def _function(self, body: tuple[Part, ...], is_shared: bool) -> Read:
        action, lists = self.block(body), lists_filled(body, self.used)

        def read(reader: Reader) -> Values | None:
            values = {**(reader.shared or {}), **{name: [] for name in lists}}
            action(reader, values)
            return values if is_shared else None

        vars(read)["purposes"] = purposes(self.parts)
        return read

    def actions(self, parts: Sequence[Part]) -> list[Action]:
        return list(map(self.action, parts))

    def block(self, parts: Sequence[Part]) -> Action:
        actions = self.actions(parts)

        def run(reader: Reader, values: Values) -> None:
            for action in actions:
                action(reader, values)

        return actions[0] if len(actions) == 1 else run

    def action(self, part: Part) -> Action:
        if isinstance(part, Let):
            name, evaluate = part.name, evaluator(part.value.text)
            return lambda _, values: values.__setitem__(name, evaluate(values))
        if isinstance(part, When):
            holds, body = evaluator(part.condition.text), self.block(part.body)
            return lambda reader, values: holds(values) and body(reader, values)
        if isinstance(part, Repeat):
            return self.loop(part)
        call = caller(call_of(part))
        if isinstance(part, Variants):
            tag = self.kept(part.name, call)
            bodies = {each: self.block(body) for each, body in zip(part.tags, part.bodies, strict=True)}
            return lambda reader, values: bodies[tag(reader, values)](reader, values)
        return self.kept(part.name, call) if isinstance(part, Field) else call

    def kept(self, name: str, action: Action) -> Action:
        """The action, with its result stored if a formula asks for it."""
        every = EVERY + name if EVERY + name in self.used else ""

        def run(reader: Reader, values: Values) -> Any:
            values[name] = value = action(reader, values)
            if every:
                values[every].append(value)
            return value

        return run if every or name in self.used else action

    def loop(self, repeat: Repeat) -> Action:
        rounds, body = caller(call_of(repeat)), self.block(repeat.body)
        lists, index = lists_filled(repeat.body, self.used), repeat.index

        def run(reader: Reader, values: Values) -> None:
            for name in lists:
                values[name] = []
            for values[index] in rounds(reader, values):  # noqa: B020
                body(reader, values)

        return run


def purposes(parts: tuple[Part, ...]) -> dict[str, Purpose]:
    """What a written `read` must be probed for."""
    sizes, limits, integers = list[Formula](), list[Formula](), set[str]()
    for part in walk(parts):
        if isinstance(part, Repeat) and part.times:
            sizes.append(part.times)
        elif isinstance(part, Field):
            sizes += [*part.sizes, *(part.bounds.low if part.bounds and part.kind in WORDS else ())]
            limits += part.bounds.high if part.bounds else ()
            integers |= {part.name} if part.kind == "integer" else set()
    found = {name: Purpose.BOUND for each in limits for name in names_in(each.text)}
    found |= {name: Purpose.SIZE for each in sizes for name in added_names_in(each.text)}
    return {name: found[name] for name in sorted(integers & set(found))}


def caller(call: ReaderCall) -> Action:
    """Constant arguments are worked out now."""
    given: list[tuple[Any, str]] = [*enumerate(call.arguments), *call.keywords.items()]
    varying = [(key, evaluator(text)) for key, text in given if names_in(text)]
    fixed: dict[Any, Any] = {key: None if names_in(text) else evaluator(text)({}) for key, text in given}
    arguments, method = [fixed.pop(place) for place in range(len(call.arguments))], call.method
    if method == "integer" and set(call.keywords) <= {"newline"}:  # Much the commonest call in a loop.
        name, newline, (low, high) = (
            arguments[0],
            fixed.get("newline", True),
            map(evaluator, call.arguments[1:]),
        )
        return lambda reader, values: reader.integer(name, low(values), high(values), newline=newline)
    if method == "choice" and not varying and not fixed:
        name, tags = arguments
        return lambda reader, _: reader.choice(name, tags)
    if not varying:
        return lambda reader, _: getattr(reader, method)(*arguments, **fixed)
    slots = [(arguments if isinstance(key, int) else fixed, key, evaluate) for key, evaluate in varying]

    def run(reader: Reader, values: Values) -> Any:
        for holder, key, evaluate in slots:
            holder[key] = evaluate(values)
        return getattr(reader, method)(*arguments, **fixed)

    return run
