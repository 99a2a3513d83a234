"""The journal's keys: digests of all that can change a verdict, which stay the same as the model grows."""

import dataclasses
import functools
import json
from pathlib import Path
from typing import Any

from judge.core import store
from judge.core.program import Language, Program
from judge.core.rules import Rules
from judge.programs.definitions import built_in_languages

_FIRST_RELEASE = "0.1.0"
_ALWAYS_COUNTED = {
    "Rules": "limits checker header input_file output_file names_every_case",
    "Limits": "time_seconds memory_bytes output_bytes time_factors",
    "Checker": "comparison function program protocol args interactive full_points scores seconds after",
    "Comparison": "kind absolute relative ignore_case space_sensitive",
    "Framing": "style min_cases max_cases sentinel",
    "ModuleSource": "root module files",
    "Program": "name path language files main sources entry_class original_main notes defect",
    "Language": "id name extensions compile run sanitize quick_start env readable alternatives locate "
    "version install entry sources fallback companions out_of_memory precompile hello",
}


def shape(value: Any) -> Any:
    """Plain data. A field that is newer than the first release counts only away from its default."""
    if isinstance(value, tuple | list):
        return [shape(each) for each in value]
    if not dataclasses.is_dataclass(value):
        return value
    always = _ALWAYS_COUNTED.get(type(value).__name__, "").split()
    return {
        field.name: shape(getattr(value, field.name))
        for field in dataclasses.fields(value)
        if field.name in always or (field.compare and getattr(value, field.name) != field.default)
    }


def rules_key(rules: Rules, confined: bool) -> str:
    shaped = {name: value for name, value in shape(rules).items() if name not in ("schema", "fail_fast")}
    shaped["limits"] |= {"time_seconds": 0, "time_factors": {}}  # Each program's key has its own limit.
    # Editing a generator changes no result, unless its module also holds the checker.
    code = rules.schema.source if rules.checker.function else None
    shaped |= {"framing": shape(rules.schema.framing), "code": shape(code)}
    return store.key_of(_FIRST_RELEASE, shaped, confined)


def program_key(rules_digest: str, program: Program, seconds: float, toolchain: str) -> str:
    shaped = {name: value for name, value in shape(program).items() if name not in ("name", "path", "notes")}
    content = [shaped.pop(name) for name in ("language", "files", "main", "sources", "entry_class", "defect")]
    original_main = shaped.pop("original_main")
    return store.key_of(rules_digest, content + sorted(shaped.items()), original_main, seconds, toolchain)


def as_first_released(program: Program) -> Program | None:
    """The program under the definition that its language had then, unless the user has changed that."""
    language = _first_languages().get(program.language.id)
    if language is None or program.language not in built_in_languages():
        return None
    return dataclasses.replace(program, language=language)


@functools.cache
def _first_languages() -> dict[str, Language]:
    stored = json.loads(Path(__file__).with_name("first_languages.json").read_bytes())
    return {name: Language(**fields) for name, fields in stored.items()}
