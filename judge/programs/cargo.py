"""Lets Cargo build with no network: from a project's vendor folder, or from the user's cache of crates."""

import json
import os
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core.spool import Spool
from judge.programs.executable import Build
from judge.programs.newer_syntax import knows_rust_2024
from judge.sandbox.facts import Command

_CACHES = ("registry/index", "registry/cache", "git/db")
_LINK_CACHES = """
mkdir -p .home/registry/index .home/git
for cache in registry/cache git/db; do [ -d "$0/$cache" ] && ln -s "$0/$cache" ".home/$cache"; done
for index in "$0"/registry/index/*; do
  own=.home/registry/index/${index##*/}
  if [ -d "$index/.git" ]; then  # Cargo writes to an index that is a git repository, even to read it.
    mkdir -p "$own/.git" && ln -s "$index/.git/objects" "$own/.git/"
    cp -R "$index"/.git/HEAD "$index"/.git/config "$index"/.git/*refs "$own/.git/"
  elif [ -d "$index" ]; then
    ln -s "$index" "$own"
  fi
done
exec "$@"
"""
_VENDORED = '[source.crates-io]\nreplace-with = "vendored"\n[source.vendored]\ndirectory = "vendor"\n'


def offline(draft: Build, command: Command) -> Command:
    """Cargo gets a home of its own, which links to the caches alone: the user's holds their credentials."""
    files = dict(draft.program.files)
    home = Path(os.path.abspath(os.environ.get("CARGO_HOME") or os.path.expanduser("~/.cargo")))
    if not knows_rust_2024(draft.toolchain.version):
        files |= _for_an_old_cargo(files)
    crates = [name for name in files if re.fullmatch(r"vendor/[^/]+/Cargo\.toml", name)]
    files |= _checksums(files, crates)
    files[".home/config.toml"] = (_VENDORED if crates else _mirrors(home)).encode()
    caches = [] if crates else [str(home / cache) for cache in _CACHES]
    return replace(
        command,
        argv=("/bin/sh", "-c", _LINK_CACHES, str(home), *command.argv) if caches else command.argv,
        env={**command.env, "CARGO_HOME": "{scratch}/.home"},
        access=command.access._replace(readable=(*command.access.readable, *filter(os.path.isdir, caches))),
        files={name: Spool(content) for name, content in files.items()},
    )


def _table(content: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except ValueError:  # Cargo will say what is wrong with it.
        return {}


def _mirrors(home: Path) -> str:
    """The user's replacements of sources, by which the cache's folders are named."""
    file = next(filter(Path.is_file, (home / "config.toml", home / "config")), None)
    lines = []
    for name, keys in _table(file.read_bytes() if file else b"").get("source", {}).items():
        lines.append(f"[source.{json.dumps(name)}]")
        lines += [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    return "" if any("@" in line for line in lines) else "\n".join(lines)  # An address may hold a password.


def _checksums(files: dict[str, bytes], crates: list[str]) -> dict[str, bytes]:
    """Each vendored crate needs a hidden file, and hidden files are not taken from a hand-in."""
    packages = _table(files.get("Cargo.lock", b"")).get("package", [])
    entries = [each for each in packages if isinstance(each, dict)] if isinstance(packages, list) else []
    made = {}
    for manifest in crates:
        own = _table(files[manifest]).get("package")
        key = [own.get("name"), own.get("version")] if isinstance(own, dict) else None
        sums = (each.get("checksum") for each in entries if [each.get("name"), each.get("version")] == key)
        listed = json.dumps({"files": {}, "package": next(sums, None)}, default=str)
        made[manifest.replace("Cargo.toml", ".cargo-checksum.json")] = listed.encode()
    return made


def _for_an_old_cargo(files: dict[str, bytes]) -> dict[str, bytes]:
    """`cargo new` now writes what an older Cargo refuses unread, though most such code is also Rust 2021."""
    changed = {}
    for name, content in files.items():
        if name.endswith("Cargo.toml"):
            content = re.sub(rb"(?m)^(\s*edition\s*=\s*[\"'])2024", rb"\g<1>2021", content)
            content = re.sub(rb"(?m)^(\s*resolver\s*=\s*[\"'])3", rb"\g<1>2", content)
            changed[name] = content
        elif name == "Cargo.lock":
            changed[name] = re.sub(rb"(?m)^version = 4(?=\s)", b"version = 3", content)
    return changed
