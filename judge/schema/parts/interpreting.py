"""Makes a `read` of a schema's parts: each part becomes a small function, once."""

from collections.abc import Callable, Iterable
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
    used = names_used(preamble + parts)
    if unknown := used - names_given(preamble + parts):
        raise UsageError(f"a formula uses '{min(unknown)}', which is no value of the format")

    def function(body: tuple[Part, ...], is_shared: bool) -> Read:
        action, lists = _block(body, used), lists_filled(body, used)

        def read(reader: Reader) -> Values | None:
            values = {**(reader.shared or {}), **{name: [] for name in lists}}
            action(reader, values)
            return values if is_shared else None

        vars(read)["purposes"] = _purposes(preamble + parts)
        return read

    return {"read": function(parts, False)} | ({"preamble": function(preamble, True)} if preamble else {})


def _purposes(parts: tuple[Part, ...]) -> dict[str, Purpose]:
    """What a written `read` must be probed for."""
    sizes, limits, integers = list[Formula](), list[Formula](), set[str]()
    for part in walk(parts):
        if isinstance(part, Repeat) and part.times:
            sizes.append(part.times)
        elif isinstance(part, Field):
            sizes += [*part.sizes, *(part.bounds.low if part.bounds and part.kind in WORDS else ())]
            limits += part.bounds.high if part.bounds else ()
            integers |= {part.name} if part.kind == "integer" else set()
    purposes = {name: Purpose.BOUND for each in limits for name in names_in(each.text)}
    purposes |= {name: Purpose.SIZE for each in sizes for name in added_names_in(each.text)}
    return {name: purposes[name] for name in sorted(integers & set(purposes))}


def _block(parts: Iterable[Part], used: set[str]) -> Action:
    actions = [_action(part, used) for part in parts]

    def run(reader: Reader, values: Values) -> None:
        for action in actions:
            action(reader, values)

    return actions[0] if len(actions) == 1 else run


def _action(part: Part, used: set[str]) -> Action:
    if isinstance(part, Let):
        evaluate = evaluator(part.value.text)
        return _kept(part.name, lambda _, values: evaluate(values), used - {EVERY + part.name})
    if isinstance(part, When):
        holds, body = evaluator(part.condition.text), _block(part.body, used)
        return lambda reader, values: holds(values) and body(reader, values)
    call = _caller(call_of(part))
    if isinstance(part, Repeat):
        return _loop(part, call, used)
    if isinstance(part, Variants):
        tag = _kept(part.name, call, used)
        bodies = {each: _block(body, used) for each, body in zip(part.tags, part.bodies, strict=True)}
        return lambda reader, values: bodies[tag(reader, values)](reader, values)
    return _kept(part.name, call, used) if isinstance(part, Field) else call


def _caller(call: ReaderCall) -> Action:
    """Constant arguments are worked out now."""
    given: list[tuple[Any, str]] = [*enumerate(call.arguments), *call.keywords.items()]
    varying = [(key, evaluator(text)) for key, text in given if names_in(text)]
    fixed = {key: None if names_in(text) else evaluator(text)({}) for key, text in given}
    arguments, method = [fixed.pop(place) for place in range(len(call.arguments))], call.method
    if not varying:
        return lambda reader, _: getattr(reader, method)(*arguments, **fixed)
    slots = [(arguments if isinstance(key, int) else fixed, key, evaluate) for key, evaluate in varying]

    def run(reader: Reader, values: Values) -> Any:
        for holder, key, evaluate in slots:
            holder[key] = evaluate(values)
        return getattr(reader, method)(*arguments, **fixed)

    return run


def _kept(name: str, action: Action, used: set[str]) -> Action:
    """The action, with its result stored if a formula asks for it."""
    every = EVERY + name if EVERY + name in used else ""

    def run(reader: Reader, values: Values) -> Any:
        values[name] = value = action(reader, values)
        if every:
            values[every].append(value)
        return value

    return run if every or name in used else action


def _loop(repeat: Repeat, rounds: Action, used: set[str]) -> Action:
    body, lists, index = _block(repeat.body, used), lists_filled(repeat.body, used), repeat.index

    def run(reader: Reader, values: Values) -> None:
        for name in lists:
            values[name] = []
        for values[index] in rounds(reader, values):  # noqa: B020
            body(reader, values)

    return run
