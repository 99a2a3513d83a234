"""Makes a `read` of a schema's parts that meets their relations by construction. Only a `Maker` runs it."""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.schema import Field, Let, Part, Repeat, Rule, Total, Unique
from judge.schema.kinds.edits import clamp
from judge.schema.parts.calls import call_of, ends
from judge.schema.parts.editing import formulas_in, lists_filled, names_given, names_used, walk
from judge.schema.parts.formulas import EVERY, Evaluator, Values, constant, evaluator, names_in
from judge.schema.parts.interpreting import Action, Interpreter, caller, purposes
from judge.schema.sampling.generator import Outline
from judge.schema.varying.conditions import conditions_of, room_name
from judge.schema.varying.maker import Maker
from judge.schema.varying.number_maker import Hints, whole_ends

_SUM_RULE = re.compile(r"sum\((\w+)\) (<=|==) (.+)")
_MEMBER_RULE = re.compile(r"(\w+) in (\w+|\[.*\])")
_ROOTS_RULE = re.compile(r"roots\((\w+), ([01])\) ([=>]=) 1")
_RETRIES = 30
_SHAPES = {
    **dict.fromkeys(("integer", "real", "array", "matrix"), shapes.ARRAY_SHAPES),
    **dict.fromkeys(("word", "line"), shapes.WORD_SHAPES),
    **dict.fromkeys(("tree", "parents"), shapes.TREE_SHAPES),
    "permutation": shapes.PERMUTATION_SHAPES,
    "brackets": shapes.BRACKET_SHAPES,
    "grid": shapes.GRID_SHAPES,
    "graph": shapes.GRAPH_SHAPES + shapes.DEEP_GRAPH_SHAPES,
    "points": shapes.POINT_SHAPES,
    "polygon": shapes.POLYGON_SHAPES,
    "intervals": shapes.INTERVAL_SHAPES,
}


def hints_of(parts: tuple[Part, ...]) -> Hints:
    hints = Hints(purposes(parts))
    for part in walk(parts):
        if isinstance(part, Total) and (most := constant(ends(part.bounds)[1])) is not None:
            hints.totals[part.amount.text] = int(most)
        elif isinstance(part, Unique) and part.key.text.isidentifier():
            hints.distinct.add(part.key.text)
        elif isinstance(part, Repeat):
            hints.rising |= _running(part.body)
    for formula in formulas_in(parts):
        for node in ast.walk(ast.parse(formula.text.strip(), mode="eval")):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div | ast.FloorDiv):
                left, right = names_in(ast.unparse(node.left)), names_in(ast.unparse(node.right))
                if not isinstance(node.op, ast.Mult):
                    hints.factors |= right
                elif left and right and left != right:
                    hints.factors |= left | right
    return hints


def outline_of(parts: tuple[Part, ...], largest_size: int) -> Outline:
    """What the `Generator` finds out by trial."""
    every, sizes = list(walk(parts)), purposes(parts)
    fields = [each for each in every if isinstance(each, Field) and each.name not in sizes]
    known = [shape for each in fields for shape in _SHAPES.get(each.kind, ())]
    names = tuple(dict.fromkeys(each.name for each in every if isinstance(each, Field) and each.bounds))
    has_totals = any(isinstance(each, Total) for each in every)
    return Outline(names, tuple(dict.fromkeys(["random", *known])), largest_size, has_totals)


def _running(body: Sequence[Part]) -> dict[str, bool]:
    """The integers that are bounded by the round before, each with whether from below."""
    found: dict[str, bool] = {}
    for place, part in enumerate(body):
        if isinstance(part, Field) and part.bounds:
            later = names_given(body[place:]) | set(found)
            for is_rising, end in zip((True, False), ends(part.bounds), strict=True):
                if names_in(end) & later:
                    found[part.name] = is_rising
    return found


class Constructor(Interpreter):
    def actions(self, parts: Sequence[Part]) -> list[Action]:
        conditions, actions = conditions_of(parts)[0], []
        rules = [each.condition.text for each in parts if isinstance(each, Rule)]
        wanted = {found[1]: found for found in map(_SUM_RULE.fullmatch, rules) if found}
        homes = {found[1]: found[2] for found in map(_MEMBER_RULE.fullmatch, rules) if found}
        if any(conditions.values()):
            actions += [_room(each) for each in parts if isinstance(each, Total)]
        for place, part in enumerate(parts):
            if isinstance(part, Field | Repeat):
                names = [part.name] if isinstance(part, Field) else lists_filled(part.body, self.used)
                actions += [_sum_wanted(*wanted[name].groups()) for name in names if name in wanted]
            if isinstance(part, Field) and part.kind == "word" and part.name in homes:
                actions.append(self.kept(part.name, _member(part, homes[part.name])))
            elif isinstance(part, Field) and (roots := self._rules_on(part.name, _ROOTS_RULE)):
                is_one_tree = any(each[3] == "==" for each in roots)
                actions.append(self.kept(part.name, _parent(part, int(roots[0][2]), is_one_tree)))
            elif isinstance(part, Field) and conditions.get(place):
                actions.append(self.kept(part.name, _meeting(part, conditions[place])))
            elif isinstance(part, Field) and part.kind == "integer" and self._rules_on(part.name, _SUM_RULE):
                actions.append(self.kept(part.name, _summand(part)))
            else:
                actions.append(self.action(part))
        return actions

    def _rules_on(self, name: str, form: re.Pattern[str]) -> list[re.Match[str]]:
        """The rules of that form on all the values that a loop reads under this name."""
        rules = (form.fullmatch(each.condition.text) for each in walk(self.parts) if isinstance(each, Rule))
        return [found for found in rules if found and found[1] == EVERY + name]

    def loop(self, repeat: Repeat) -> Action:
        """A round that breaks a rule is drawn again, in the plainest style."""
        inner = list(walk(repeat.body))
        can_fail = any(isinstance(each, Rule | Unique) for each in inner)
        if not can_fail and not any(isinstance(each, Field) and _may_be_empty(each) for each in inner):
            return super().loop(repeat)
        rounds, body, index = caller(call_of(repeat)), self.block(repeat.body), repeat.index
        lists, has_keys = lists_filled(repeat.body, self.used), any(isinstance(x, Unique) for x in inner)
        has_state = lists or _running(repeat.body) or any(isinstance(each, Let) for each in inner)

        def run(maker: Any, values: Values) -> None:
            values.update({name: [] for name in lists})
            failures = 0
            for number in rounds(maker, values):
                values[index], mark = number, maker.mark()
                before = (dict(values), [len(values[name]) for name in lists]) if has_state else None
                try:
                    body(maker, values)
                except InvalidInputError:
                    failures += 1
                    retries = _RETRIES + (min(5 * number, 2000) if has_keys else 0)
                    styles = again(maker, values, mark, before, retries)
                    if failures < 20 + number // 4:  # Otherwise the style does not suit the rule.
                        maker.draws, maker.palette.is_plain = styles

        def again(maker: Maker, values: Values, mark: tuple[int, bool], before: Any, retries: int) -> Any:
            styles = maker.draws, maker.palette.is_plain
            if not maker.palette.is_plain:
                maker.draws, maker.palette.is_plain = {}, True
            for _ in range(retries):
                maker.rewind(mark)
                if before:
                    values.update(before[0])
                    for name, length in zip(lists, before[1], strict=True):
                        del values[name][length:]
                try:
                    body(maker, values)
                except InvalidInputError:
                    continue
                return styles
            raise InvalidInputError(f"no further {repeat.name} keeps to the rules")

        return run


def _may_be_empty(field: Field) -> bool:
    """Whether both ends of its range move, or it follows a formula and no plain name."""
    ends_used = [text for text in ends(field.bounds) if names_in(text)] if field.bounds else []
    return bool(names_used((field,))) and not all(map(str.isidentifier, ends_used))


def _room(total: Total) -> Action:
    name, amount, most = room_name(total), total.amount.text, evaluator(ends(total.bounds)[1])
    is_fixed = not names_in(ends(total.bounds)[1])
    return lambda maker, values: values.update(
        {name: maker.room(amount) if is_fixed else _or_else(most, values, float("inf"))}  # type: ignore[attr-defined]
    )


def _sum_wanted(name: str, sign: str, total: str) -> Action:
    evaluate = evaluator(total)

    def run(maker: Any, values: Values) -> None:
        if isinstance(most := _or_else(evaluate, values, None), int):
            maker.sums_wanted[name] = most, sign == "=="

    return run


def _summand(field: Field) -> Action:
    """One of a loop's integers whose sum is bounded: it takes about its share of what is left."""
    assert field.bounds
    (least, most), every = map(evaluator, ends(field.bounds)), EVERY + field.name

    def run(maker: Any, values: Values) -> Any:
        low, high = whole_ends(least(values), most(values))
        if every not in maker.sums_wanted:
            return maker.integer(field.name, low, high, newline=field.ends_line)
        (left, is_exact), later = maker.sums_wanted[every], maker.palette.times - len(values[every]) - 1
        low = max(low, left - later * high) if is_exact else low
        high = min(high, left - later * least(values), max(low, 2 * abs(left) // (later + 1)))
        value = maker.integer(field.name, low, high, newline=field.ends_line)
        maker.sums_wanted[every] = left - value, is_exact
        return value

    return run


def _member(field: Field, collection: str) -> Action:
    """A word that must be one of some others. Its place among them is drawn as a vertex would be."""
    members_of = evaluator(collection)
    latest: dict[str, Any] = {"members": None}

    def run(maker: Any, values: Values) -> str:
        if (members := members_of(values)) is not latest["members"]:
            latest.update(members=members, listed=sorted(members))
        if not members:
            raise InvalidInputError(f"there is nothing for {field.name} to name")
        word: str = latest["listed"][maker.number(field.name, 1, len(members), 1) - 1]
        maker.write(word, field.ends_line)
        return word

    return run


def _parent(field: Field, first: int, is_one_tree: bool) -> Action:
    """One of a loop's parents, from a tree that is made in its first round. A root has the least value."""
    assert field.bounds
    least, planned = evaluator(ends(field.bounds)[0]), dict[int, int]()

    def run(maker: Any, values: Values) -> int:
        rng, done = maker.rng, len(values[EVERY + field.name])
        if not done:
            n = maker.palette.times
            labels = rng.sample(range(n), n) if rng.chance(0.5) else range(n)
            parents = shapes.parents(rng, n, rng.choice(shapes.TREE_SHAPES), first=0)
            share_cut = 0 if is_one_tree else rng.choice((0, 0, 0.2, 0.5))
            planned.clear()
            for child, parent in enumerate(parents, 1):
                if not rng.chance(share_cut):
                    planned[labels[child]] = first + labels[parent]
        value = planned.get(done, int(least(values)))
        maker.write(value, field.ends_line)
        return value

    return run


def _or_else(evaluate: Evaluator, values: Values, otherwise: object) -> Any:
    try:
        return evaluate(values)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return otherwise


def _meeting(field: Field, texts: list[str]) -> Action:
    """Draws an integer, and moves it to the nearest value that meets each condition."""
    assert field.bounds
    name, (least, most) = field.name, map(evaluator, ends(field.bounds))
    step = evaluator(call_of(field).keywords.get("step", "1"))
    # A collection that it must lie in may be costly to work out, so it is drawn from and not tried against.
    collections = {each: each.removeprefix(f"{name} in ") for each in texts if each.startswith(f"{name} in ")}
    homes = [evaluator(each) for each in collections.values() if name not in names_in(each)]
    conditions = [evaluator(each) for each in texts if name in names_in(collections.get(each, name))]

    def run(maker: Any, values: Values) -> int:
        (low, high), stride = whole_ends(least(values), most(values)), step(values)
        value: int = maker.number(name, low, high, stride)
        for home in homes:
            if (members := _or_else(home, values, ())) and value not in members:
                value = maker.rng.choice(sorted(members))
        values[name] = value
        for condition in conditions:
            if not _or_else(condition, values, True):
                value = values[name] = moved(maker, values, value, range(low, high + 1, stride))
                break
        maker.palette.numbers.append(value)
        maker.write(value, field.ends_line)
        return value

    def moved(maker: Maker, values: Values, drawn: int, allowed: range) -> int:
        def holds(condition: Evaluator, place: int) -> bool:
            values[name] = allowed[place]
            return bool(_or_else(condition, values, True))

        low, high = maker.narrowed_ends(name, allowed.start, allowed[-1])
        first, last = -((allowed.start - low) // allowed.step), (high - allowed.start) // allowed.step
        start = place = (drawn - allowed.start) // allowed.step
        for condition in conditions * 2:
            place = _nearest(place, first, last, lambda at, each=condition: holds(each, at))  # type: ignore[misc]
        if abs(place - start) > 2 and maker.may_wander(name):  # Or else most values would be on the edge.
            other = maker.palette.uniform(*((first, place) if place < start else (place, last)))
            place = other if all(holds(each, other) for each in conditions) else place
        return allowed[place]

    return run


def _nearest(start: int, first: int, last: int, holds: Callable[[int], bool]) -> int:
    """Searches outwards in growing steps, and then bisects. It gives `start` if it finds nothing."""
    if holds(start):
        return start
    reach = 1
    while reach < 4 * (last - first + 1):
        for sign in (-1, 1):
            good, bad = clamp(start + sign * reach, first, last), start
            if holds(good):
                while abs(good - bad) > 1:
                    middle = (good + bad) // 2
                    good, bad = (middle, bad) if holds(middle) else (good, middle)
                return good
        reach += 1 if reach < 8 else reach
    return start
