"""A package's limits."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.core.rules import Limits, Rules
from judge.core.text import MIB, decode_typed
from judge.core.yaml_reader import Node, setting
from judge.problems.icpc.data import Keys

DEFAULT_SECONDS = 10.0
_FOLLOWED = {"time_limit", "time_resolution", "time_multiplier", "time_multipliers", "time_safety_margin"}
_FOLLOWED |= {"memory", "output", "code", "compilation_time", "validation_time"}
_PROVIDED_MIB = {"compilation_memory": 2048, "validation_memory": 2048, "validation_output": 256}
"""The format asks only that these be at least what a package states."""


def read_limits(keys: Keys, seconds: float | None, is_modern: bool, warnings: list[str]) -> Rules:
    given = setting(keys, "limits").mapping()
    for key, node in given.items():
        if key in _PROVIDED_MIB and node.integer(1) > _PROVIDED_MIB[key]:
            warnings.append(
                f"problem.yaml:{node.line}: `{key}` is not met: it is {_PROVIDED_MIB[key]} MiB here"
            )
        elif key not in _FOLLOWED and key not in _PROVIDED_MIB:
            warnings.append(f"problem.yaml:{node.line}: the limit `{key}` is ignored")
    if may_write := keys.get("allow_file_writing"):
        if not may_write.boolean():
            warnings.append(
                "`allow_file_writing: false` is not enforced: a program may write in its own folder"
            )
        elif "output" in given:
            warnings.append("files that a program writes do not count towards the `output` limit")
    limits = Limits(
        time_seconds=seconds or DEFAULT_SECONDS,
        memory_bytes=setting(given, "memory", 2048).integer(1, 1 << 20) * MIB,
        output_bytes=setting(given, "output", 8).integer(1, 1 << 20) * MIB,
    )
    return Rules(
        limits,
        code_bytes=given["code"].integer(1) * 1024 if "code" in given else None,
        compile_seconds=given["compilation_time"].number(1, 3600) if "compilation_time" in given else None,
        has_exact_output_limit=is_modern and "output" in given,
    )


def given_seconds(folder: Path, limits: Keys) -> float | None:
    if "time_limit" in limits:
        return limits["time_limit"].number(0.001)
    for name, pattern in (
        (".timelimit", r"\A\s*(\S+)"),
        ("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=\s*['\"]?([^'\"\s]+)"),
    ):
        file = folder / name
        if file.is_file() and (found := re.search(pattern, decode_typed(file.read_bytes()))):
            return Node(str(file), 1, found[1], "the time limit").number(0.001)
    return None


def derivation(limits: Keys, is_modern: bool) -> tuple[float, float]:
    nested = setting(limits, "time_multipliers").mapping()
    multiplier = nested.get("ac_to_time_limit") or setting(limits, "time_multiplier", 2 if is_modern else 5)
    return multiplier.number(1), setting(limits, "time_resolution", 1).number(0.001)


def unaudited(folder: Path, limits: Keys) -> Iterator[str]:
    for key in ("time_safety_margin", "time_limit_to_tle"):
        if key in limits | setting(limits, "time_multipliers").mapping():
            yield f"`{key}` is not checked; the time margin has a rule of its own"
    if (folder / "answer_validators").is_dir():
        yield "answer_validators/ is not run"
