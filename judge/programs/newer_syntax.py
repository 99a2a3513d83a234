"""Code that is newer than its language's usual edition, or than the compiler that is installed."""

import re
from collections.abc import Callable
from dataclasses import replace

from judge.core.program import Program
from judge.programs.executable import Build

_UNKNOWN_TO_MONO = re.compile(r"error CS(1525|1519|1644|0116|0589|8025|8026|9010|1014|0117|1061)")


def knows_rust_2024(version: str) -> bool:
    found = re.search(r" 1\.(\d+)", version)
    return not found or int(found[1]) >= 85


def in_newer_edition(failed: Build, compiled: Callable[[Program], Build]) -> Build:
    """A build as Rust 2024, if that is what it needs; or else the failure, with a word on an old compiler."""
    language, version = failed.program.language, failed.toolchain.version
    if language.id == "rust" and not knows_rust_2024(version):
        if "E0658" in failed.log:
            return _saying(failed, f"{version} may be too old for it: Rust 2024 needs 1.85")
    elif "--edition=2021" in language.compile:
        newer = compiled(replace(failed.program, language=language.with_flags(["--edition=2024"])))
        return newer if not newer.failure or "2024" in failed.failure else failed
    elif "mcs" in language.compile[:1] and _UNKNOWN_TO_MONO.search(failed.log):
        return _saying(
            failed, "Mono is too old for much of C# 7 and later, which need the .NET SDK installed"
        )
    return failed


def _saying(failed: Build, advice: str) -> Build:
    return replace(failed, failure=f"{failed.failure}; {advice}")
