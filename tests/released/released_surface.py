"""Describes the public surface as plain data, reaching every type from `import judge` alone."""

import dataclasses
import enum
import inspect
import os
import re
import subprocess
import sys
import typing
from pathlib import Path

import judge

DATA = Path(__file__).with_name("data")


def command(*words, stdin=""):
    """Runs the same judge that was imported, from whatever the current folder is."""
    path = [str(Path(judge.__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.run(
        [sys.executable, "-m", "judge", *map(str, words)],
        input=stdin,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(path), "COLUMNS": "1000", "NO_COLOR": "1"},
        timeout=120,
    )


def plain(value):
    """A value as JSON would hold it, so that a string may become a StrEnum."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value


def parameters(function):
    return {
        name: {"kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": plain(each.default)})
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
    }


def methods(kind):
    found = inspect.getmembers(kind, inspect.isfunction)
    return {name: parameters(method) for name, method in found if not name.startswith("_")}


def records(kind, path):
    """Each record type in an annotation, and those below it, by the fields that lead there."""
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        yield path, kind
        for name, hint in typing.get_type_hints(kind).items():
            if not (isinstance(hint, type) and hint.__name__ in judge.__all__):
                below = dict(records(hint, f"{path}.{name}"))
                top = below.get(f"{path}.{name}")
                if top is None or top.__name__ not in judge.__all__:
                    yield from below.items()
    else:
        for argument in typing.get_args(kind):
            yield from records(argument, path)


def all_records():
    found = {}
    for name in judge.__all__:
        value = getattr(judge, name)
        if name in ("generate", "list_problems", "validate"):
            hint = inspect.signature(value).return_annotation
            found |= records(eval(hint, value.__globals__) if isinstance(hint, str) else hint, f"{name}()")
        elif isinstance(value, type) and not issubclass(value, enum.Enum):
            found |= records(value, name)
    return found


def grammar(name):
    """A command's flags, each with whether it takes a value and its choices; and its positionals' counts."""
    done = command(name, "--help")
    assert done.returncode == 0, done.stderr
    flags = {}
    for line in re.findall(r"^  (-\S.*?)(?:  |$)", done.stdout, re.MULTILINE):
        forms = [form.split() for form in line.split(", ")]
        value = " ".join(forms[-1][1:])
        choices = value.strip("{}").split(",") if value.startswith("{") else []
        flags |= {form[0]: {"takes_value": bool(value), "choices": choices} for form in forms}
    usage = re.sub(r"\[-[^][]*(\[[^]]*\])?\]", "", done.stdout.partition("\n\n")[0])
    positionals = re.findall(r"\[[^]]*\]|\S+", usage.partition(f"judge {name}")[2])
    return {"flags": flags, "required": sum(not word.startswith("[") for word in positionals)}


def random_values():
    """What one seed gives from each method, on each of its code paths."""

    def shuffled(rng):
        items = list(range(8))
        rng.shuffle(items)
        return items

    draws = {
        "random": lambda rng: rng.random(),
        "uniform": lambda rng: rng.uniform(-2, 5),
        "chance": lambda rng: [rng.chance(0.4) for _ in range(5)],
        "randint": lambda rng: [rng.randint(-5, high) for high in (90, 2**24 - 6, 2**24 - 5, 10**30)],
        "randrange": lambda rng: [rng.randrange(100), rng.randrange(50, 100)],
        "choice": lambda rng: rng.choice("abcdefghij"),
        "choices": lambda rng: rng.choices("abcdefghij", k=4),
        "shuffle": shuffled,
        "sample": lambda rng: rng.sample("abcdef", 6) + rng.sample(range(10**12), 2),
    }
    return {
        name: [draw(rng) for rng in (judge.Rng(1), judge.Rng("set", 7)) for _ in range(2)]
        for name, draw in draws.items()
    }


def json_keys(value, path=""):
    """Every key path. The keys of maps from names, such as tests', are data and so are left out."""
    if isinstance(value, list):
        return {key for each in value for key in json_keys(each, path + "[]")}
    if not isinstance(value, dict):
        return set()
    if path in (".cases", ".test_digests", ".limits.time_factors", ".solutions[].sets"):
        return json_keys(list(value.values()), path)
    return {
        key for name, each in value.items() for key in (f"{path}.{name}", *json_keys(each, f"{path}.{name}"))
    }
