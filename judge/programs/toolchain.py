"""Finds a language's real tools, behind any version manager's shim, and the folders that they need."""

import functools
import glob
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from judge.core import store
from judge.core.errors import UnavailableError
from judge.core.program import Family, Language
from judge.core.record import record
from judge.programs import libraries
from judge.programs.memo import remembered

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_TOOLCHAIN_FOLDERS = ("bin", "lib*", "include", "share", "*-linux-*")
_PACKAGE_LISTS = ("/var/lib/dpkg/status", "/var/lib/rpm/rpmdb.sqlite", "/lib/apk/db/installed")
_INSTALLED_FILES_STAMPED = 20_000
_RUNTIME_FILES = ("conf", "jmods", "release", "pyvenv.cfg", "pkg", "VERSION", "go.env", "ssl/openssl.cnf")


@record
class Toolchain:
    tools: dict[str, str]
    """The first word of each command, and the file that it stands for."""
    readable: tuple[str, ...]
    version: str
    watched: tuple[str, ...]
    """The tools, and all else that a compile may read and that may change while they stay the same."""
    installed: tuple[str, ...]
    """Patterns for the folders from which a running program loads libraries."""
    libraries: tuple[str, ...]
    """The user's own folders, which only the compiler may read, and which may change at any time."""
    env: dict[str, str]
    """The user's variables that name those."""

    @property
    def identity(self) -> str:
        """Changes when the tools do, or anything that a compile may read."""
        return store.key_of(self.version, self.env, libraries.stamp(self.watched))

    @property
    def prefix(self) -> str:
        """Where the first tool is installed."""
        return next((_prefix_of(os.path.realpath(tool)) for tool in self.tools.values()), "")

    @property
    def search_path(self) -> str:
        folders = [os.path.dirname(tool) for tool in self.tools.values()]
        return ":".join(dict.fromkeys([*folders, *_SYSTEM_PATH]))


def tool_names(language: Language) -> list[str]:
    first_words = dict.fromkeys((*language.tools, *language.compile[:1], *language.run[:1]))
    return [word for word in first_words if "{" not in word and word != "/bin/sh"]


def find_toolchain(language: Language) -> Toolchain:
    """Raises UnavailableError, with advice, if it is not installed."""
    return _found(language, libraries.libraries_of(language), frozenset(os.environb.items()))


def installed_identity(language: Language) -> str:
    """Changes when the toolchain does, or a library that its programs may load as they run."""
    toolchain = find_toolchain(language)
    folders = sorted({folder for pattern in toolchain.installed for folder in glob.glob(pattern)})
    stamps = [libraries.stamp([folder], _INSTALLED_FILES_STAMPED) for folder in folders]
    return store.key_of(toolchain.identity, stamps)


@functools.lru_cache(64)
def _found(language: Language, own: libraries.Libraries, environment: object) -> Toolchain:
    """A worker serves many calls, and each one's `environment` may choose other tools."""
    tools: dict[str, str] = {}
    prefixes: list[str] = []
    for name in tool_names(language):
        # java must be the one beside javac, or it may be too old for the classes.
        siblings = [os.path.join(os.path.dirname(os.path.realpath(tool)), name) for tool in tools.values()]
        tool = next(filter(shutil.which, siblings), None) or _on_path(name, language)
        is_located = not (language.tools and tools)  # Of several `tools`, `locate` is for the first.
        tools[name], located = _behind_shim(tool, language if is_located else replace(language, locate=()))
        prefixes += located + [_prefix_of(path) for path in (tools[name], os.path.realpath(tools[name]))]
    readable = [*tools.values(), *(path for prefix in prefixes for path in _needed_below(prefix))]
    granted = [path for pattern in language.readable for path in glob.glob(os.path.expanduser(pattern))]
    is_guest_of_java = len(tools) > 1 and "java" in tools and language.family is not Family.JAVA
    is_build_tool = bool(language.manifests)
    asked = list(tools.values())[0 if is_guest_of_java or is_build_tool else -1] if tools else ""
    # Looking over a large folder at every build is slow, and only a compile could depend on it.
    compiled, loaded = (granted, own.imported) if language.compile else ((), (*own.imported, *granted))
    watched = [*tools.values(), *own.compiled, *compiled]
    if tools:
        watched += [*_PACKAGE_LISTS, *(f"{prefix}/conda-meta/history" for prefix in set(prefixes))]
    if language.family is Family.C:
        watched += ["/usr/local/include", *glob.glob("/usr/local/lib/lib*")]
    homes = [glob.escape(prefix) for prefix in (*prefixes, "/usr/local") if prefix not in ("/", "/usr")]
    installed = [f"{home}/{part}/{name}*" for home in homes for part in ("lib*", "share") for name in tools]
    return Toolchain(
        tools=tools,
        readable=tuple(sorted({*readable, *granted, *own.imported})),
        version=asked and remembered(_version, asked, language.version, libraries.stamp([asked])),
        watched=tuple(sorted(watched)),
        installed=(*installed, *map(glob.escape, loaded), "/var/lib/gems"),
        libraries=own.compiled,
        env=dict(own.env),
    )


def _on_path(name: str, language: Language) -> str:
    for choice in (name, dict(language.alternatives).get(name, name)):
        for folder in os.get_exec_path():
            found = shutil.which(os.path.expanduser(choice), path=folder)
            if found and os.path.basename(os.path.realpath(found)) not in ("ccache", "sccache"):
                return os.path.abspath(found)
    if name == "python3":
        return sys.executable
    advice = f"install it (on Debian or Ubuntu: {language.install})" if language.install else "install it"
    raise UnavailableError(f"{language.name} needs `{name}`, which is not on PATH; {advice}")


def _behind_shim(tool: str, language: Language) -> tuple[str, list[str]]:
    name, folder = os.path.basename(tool), Path(tool).parent
    if language.locate:
        succeeded, said = _ask_tool([tool, *language.locate])
        if not succeeded and name == "python3":  # A shim whose chosen version is not installed.
            succeeded, said = _ask_tool([sys.executable, *language.locate])
        if not succeeded:
            raise UnavailableError(f"{language.name}: {tool} does not work: {said.partition(chr(10))[0]}")
        paths = said.splitlines()
        prefixes = [path for path in paths if os.path.isdir(path)]
        choices = [*filter(os.path.isfile, paths), *(f"{prefix}/bin/{name}" for prefix in prefixes)]
        return next(filter(os.path.isfile, choices), tool), prefixes
    if folder.name == "shims":  # rbenv, jenv, asdf, mise and their kin all answer `which`.
        manager = folder.parent.name.lstrip(".")
        succeeded, said = _ask_tool(
            [shutil.which(manager) or f"{folder.parent}/bin/{manager}", "which", name]
        )
        if succeeded and os.path.isfile(said):
            return said, []
    return tool, []


def _prefix_of(tool: str) -> str:
    folder = Path(tool).parent
    return str(folder.parent if folder.name == "bin" else folder)


def _needed_below(prefix: str) -> list[str]:
    """Never a whole prefix: it may be a home or a project folder."""
    root = Path(os.path.realpath(prefix))
    if str(root) in ("/", "/usr", "/usr/local"):
        return []
    home = Path(os.path.realpath(os.path.expanduser("~")))
    is_personal = root in (home, home / ".local")
    patterns: tuple[str, ...] = ("bin", "lib") if is_personal else _TOOLCHAIN_FOLDERS + _RUNTIME_FILES
    if (root / "pkg" / "tool").is_dir():
        patterns += ("src",)  # Go compiles its standard library from source.
    if (root / "host" / "fxr").is_dir():
        patterns += ("host", "shared", "sdk")  # .NET has a layout of its own.
    return [str(path) for pattern in patterns for path in root.glob(pattern)]


def _version(tool: str, arguments: tuple[str, ...], stamp: str) -> str:
    succeeded, said = _ask_tool([tool, *arguments]) if arguments else (False, "")
    lines = [line for line in said.splitlines() if not line.startswith("Picked up")]
    return lines[0][:120] if succeeded and lines else os.path.basename(tool)


def _ask_tool(argv: list[str]) -> tuple[bool, str]:
    """Whether an installed tool succeeded, and what it printed. Never use it for users' programs.

    It runs unconfined, in the user's environment, as version managers need.
    """
    import subprocess  # Slow to load, and the answers are cached.

    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    said = done.stdout if done.returncode == 0 and done.stdout.strip() else done.stderr
    return done.returncode == 0, os.fsdecode(said).strip()
