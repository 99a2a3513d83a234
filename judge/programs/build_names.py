"""The names under which a program's files are built."""

import posixpath
import re

from judge.core.program import Family, Sources
from judge.programs import syntax
from judge.programs.source_files import Source

_LOOKS_LIKE_A_MODULE = re.compile(r"^\s*(import\s[^\n(]*['\"]|export\s)", re.M)


def build_names(files: list[str], compiled: list[Source], is_alone: bool) -> dict[str, str]:
    """Names that the toolchain accepts: neutral for a lone file, the public class for Java."""
    language, texts = compiled[0].language, {source.name: source.text for source in compiled}
    shared = posixpath.commonpath([posixpath.dirname(file) for file in files])
    usual = (".py",) if language.family is Family.PYTHON else language.extensions[:1]
    names = {}
    for file in files:
        stem, suffix = posixpath.splitext(file.removeprefix(shared + "/"))
        if file in texts and suffix.lower() not in language.extensions:
            stem = stem.removesuffix("".join(usual))  # As in a.py.txt.
        is_known = suffix.lower() in language.extensions
        suffix = suffix.lower() if is_known else suffix
        if file in texts and usual and (not is_known or (is_alone and language.sources != Sources.IMPORTED)):
            suffix = usual[0]
        if file in texts and language.family is Family.JAVA:
            public = syntax.java_classes(texts[file])[0]
            stem = posixpath.join(posixpath.dirname(stem), public or "Main") if public or is_alone else stem
        elif file in texts and is_alone:
            stem = posixpath.join(posixpath.dirname(stem), "main")
            suffix = ".mjs" if suffix == ".js" and _LOOKS_LIKE_A_MODULE.search(texts[file]) else suffix
        names[file] = stem + suffix
    return names
