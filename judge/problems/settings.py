"""The settings that problem.yaml and a test folder's judge.yaml share."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.comparison import WORD_LISTS, Comparison, ComparisonKind
from judge.core.errors import UsageError, did_you_mean
from judge.core.files import note_inputs
from judge.core.options import DECLARED, Option, StrPath, check_encoding, with_option
from judge.core.program import Language, ModuleSource, Program
from judge.core.rules import Checker, CheckerProtocol, Rules
from judge.core.schema import Framing, FramingStyle, Schema
from judge.core.scoring import Scoring, ScoringMode
from judge.core.yaml_reader import Node, setting
from judge.problems.module_file import with_module
from judge.programs.snapshot import BINARY, load_program

_SETTINGS = {option.setting: option for option in DECLARED.values() if option.setting}
_PATHS: tuple[str, ...] = ("format", "title", "header", "cases", "sets", "reference", "limits.time_factors")
_PATHS += ("checker", "interactor", "interactive", "function", "driver", *_SETTINGS)
RULE_KEYS = tuple(dict.fromkeys(path.partition(".")[0] for path in _PATHS))
SCORING_KEYS = ("points", "scoring", "depends", "hidden")
BUILT_IN_CHECKERS = tuple(kind for kind in ComparisonKind if kind is not ComparisonKind.ICPC)
TOLERANT_CHECKERS = (ComparisonKind.FLOAT, ComparisonKind.NUMBERS, ComparisonKind.JSON)
DEFAULT_TOLERANCE = 1e-6
NEEDS_INTERACTOR = "the problem is interactive; name its interactor with --interactor"
_TOLERANCES = ("tolerance", "absolute", "relative")


def read_rules(
    keys: dict[str, Node],
    programs: Path,
    languages: Sequence[Language],
    code: ModuleSource | None,
    defaults: Rules | None = None,
) -> Rules:
    """Paths of programs are relative to `programs`."""
    rules = defaults or Rules()
    checker = _checker(keys["checker"], programs, languages, code) if "checker" in keys else rules.checker
    if "interactor" in keys:
        interactor = _program_checker(keys["interactor"], programs, languages)
        checker = as_interactor(interactor, checker if "checker" in keys else None)
    elif setting(keys, "interactive", False).boolean():
        checker = lacking_checker(NEEDS_INTERACTOR)
    limits = rules.limits
    if node := _node_at(keys, "limits.time_factors"):
        known = [language.id for language in languages] + ["binary", "command"]
        factors = {name: each.number(0.01, 1000) for name, each in node.mapping(known).items()}
        limits = replace(limits, time_factors=factors)
    header = _header(keys["header"]) if "header" in keys else None
    rules = replace(
        rules, limits=limits, checker=checker, header=header, schema=Schema(_framing(keys, code), code)
    )
    for path, option in _SETTINGS.items():
        if node := _node_at(keys, path):
            rules = with_option(rules, option, _value(node, option))
    for key in keys.keys() & {"function", "driver"}:
        try:
            if key == "function":
                rules = with_function(rules, keys[key].text())
            else:
                rules = with_drivers(rules, [programs / each for each in keys[key].texts()], languages)
        except UsageError as error:
            keys[key].fail(str(error))
    return rules


def with_function(rules: Rules, signature: str) -> Rules:
    from judge.core.signature import parse_signature  # Few problems need it.

    parse_signature(signature)
    return replace(rules, stated_function=signature)


def with_drivers(rules: Rules, paths: Sequence[StrPath], languages: Sequence[Language]) -> Rules:
    from judge.programs.functions.given_drivers import load_drivers  # Few problems need it.

    return replace(rules, drivers=load_drivers(paths, languages))


def split_function(given: StrPath) -> tuple[StrPath, str]:
    """FILE:NAME as the file and the function's name. Anything else comes back with no name."""
    found = re.fullmatch(r"(?s)(.+?)::?([\w$.]+)", os.fspath(given))
    if (
        found
        and not os.path.lexists(given)
        and (os.path.exists(found[1]) or re.fullmatch(r"\S+\.\w+", found[1]))
    ):
        return found[1], found[2]
    return given, ""


def trusted_program(given: StrPath, languages: Sequence[Language]) -> Program:
    """One of the problem's own, which may be a function."""
    path, function = split_function(given)
    note_inputs([path])
    return replace(load_program(path, languages, trusted=True), function=function)


def _node_at(keys: dict[str, Node], path: str) -> Node | None:
    section, _, key = path.partition(".")
    if not key:
        return keys.get(section)
    known = [each.partition(".")[2] for each in _PATHS if each.startswith(f"{section}.")]
    return setting(keys, section).mapping(known).get(key)


def _value(node: Node, option: Option) -> object:
    if option.type is int:
        return node.integer(int(option.least), int(option.most))
    if option.type is float:  # Beyond an hour, milliseconds were meant.
        return node.number(option.least, 3600 if option.setting == "limits.time" else option.most)
    if option.setting.startswith("files.") and (fault := file_name_fault(node.text())):
        node.fail(fault)
    if option.setting == "encoding":
        try:
            check_encoding(node.text())
        except UsageError as error:
            node.fail(str(error))
    return node.boolean() if option.type is bool else node.text()


def _header(node: Node) -> str:
    header = "" if node.is_empty or node.value == "none" else node.verbatim()
    if header and (header.count("{k}") != 1 or "\n" in header or len(header) > 60):
        node.fail('`header` must be one short line that holds {k} once, as in "Case {k}:", or none')
    return header


def file_name_fault(name: str) -> str:
    is_plain = re.fullmatch(r"[^/\0.][^/\0]{0,100}", name)
    return "" if is_plain else f"'{name}' must be a plain file name, without a folder"


def lacking_checker(why: str) -> Checker:
    """It gives JE when it is needed, so that the tests can still be read and a flag can replace it."""
    return Checker(program=Program("checker", "", BINARY, files=(), main="", defect=why))


def as_interactor(interactor: Checker, after: Checker | None) -> Checker:
    return replace(
        interactor, interactive=True, after=after if interactor.protocol == CheckerProtocol.TESTLIB else None
    )


def built_in_checker(
    kind: str, absolute: float | None = None, relative: float | None = None, ignore_case: bool = False
) -> Checker:
    if kind in TOLERANT_CHECKERS and kind != ComparisonKind.JSON and absolute is None and relative is None:
        absolute = relative = DEFAULT_TOLERANCE
    return Checker(Comparison(ComparisonKind(kind), absolute, relative, ignore_case))


def _checker(node: Node, programs: Path, languages: Sequence[Language], code: ModuleSource | None) -> Checker:
    if isinstance(node.value, dict) and ("program" in node.value or "protocol" in node.value):
        return _program_checker(node, programs, languages)
    known = ("type", "ignore_case", "space_sensitive", *WORD_LISTS, "program", *_TOLERANCES)
    keys = {"type": node} if isinstance(node.value, str) else node.mapping(known)
    bounds = {key: keys[key].number() for key in _TOLERANCES if key in keys}
    usual = ComparisonKind.FLOAT if bounds else ComparisonKind.LINES
    kind = setting(keys, "type", usual).choice((*ComparisonKind, "function"))
    if bounds and kind not in (*TOLERANT_CHECKERS, ComparisonKind.ICPC):
        node.fail(f"a tolerance needs `type: float`, `numbers` or `json`, not {kind}")
    if kind == "function":
        if code is None:
            node.fail("`checker: function` needs the problem's Python module, with a `check` function in it")
        return Checker(function=code)
    absolute, relative = (bounds.get(key, bounds.get("tolerance")) for key in ("absolute", "relative"))
    rule = built_in_checker(
        kind, absolute, relative, setting(keys, "ignore_case", False).boolean()
    ).comparison
    return Checker(
        replace(
            rule,
            space_sensitive=setting(keys, "space_sensitive", False).boolean(),
            wording=keys["wording"].texts() if "wording" in keys else None,
            telling_words=setting(keys, "telling_words").texts(),
            possible_names=setting(keys, "possible_names").texts(),
        )
    )


def _program_checker(node: Node, programs: Path, languages: Sequence[Language]) -> Checker:
    keys = node.mapping(("program", "protocol", "args", "full_points", "time"))
    if "program" not in keys or "protocol" not in keys:
        node.fail(
            f"`{node.key}` needs both `program` and `protocol` (icpc or testlib); "
            "the protocol is never guessed"
        )
    return Checker(
        program=program_at(keys["program"], programs, languages),
        protocol=keys["protocol"].member(CheckerProtocol),
        args=setting(keys, "args").words(),
        full_points=setting(keys, "full_points", 1).number(1e-9),
        seconds=setting(keys, "time", Checker().seconds).number(0.1, 3600),
    )


def program_at(node: Node, folder: Path, languages: Sequence[Language]) -> Program:
    try:
        return trusted_program(folder / node.text(), languages)
    except UsageError as error:
        node.fail(str(error))


def _framing(settings: dict[str, Node], code: ModuleSource | None) -> Framing:
    if (node := settings.get("cases")) is None:
        return with_module(Rules(), code, may_check=False).schema.framing if code else Framing()
    keys = node.mapping(("framing", "min", "max", "sentinel"))
    usual = FramingStyle.SENTINEL if "sentinel" in keys else FramingStyle.COUNT
    style = setting(keys, "framing", usual).member(FramingStyle)
    if style is FramingStyle.SINGLE:
        if len(keys) > 1:
            node.fail("`framing: single` takes no other key")
        return Framing()
    if "max" not in keys:
        node.fail("`cases` needs `max`, the most cases that a file may hold")
    if (style is FramingStyle.SENTINEL) != ("sentinel" in keys):
        node.fail("`framing: sentinel` and `sentinel`, the line that ends the input, go together")
    least = setting(keys, "min", 1).integer(0)
    return Framing(style, least, keys["max"].integer(max(1, least)), setting(keys, "sentinel").text().strip())


def read_scoring(
    keys: dict[str, Node], set_names: Sequence[str], default_mode: str = ScoringMode.ALL
) -> Scoring:
    for node in setting(keys, "depends").several():
        if node.text() not in set_names:
            node.fail(f"there is no case set '{node.text()}'{did_you_mean(node.text(), set_names)}")
    return Scoring(
        keys["points"].number(0, 1e9) if "points" in keys else None,
        setting(keys, "scoring", default_mode).member(ScoringMode),
        setting(keys, "depends").texts(),
        keys["hidden"].boolean() if "hidden" in keys else None,
    )
