"""Which files a confined program may open."""

import contextlib
import os
import stat
import struct
from collections.abc import Iterable, Iterator

from judge.sandbox import kernel

CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_SPECIAL = 1 << 6 | 1 << 9 | 1 << 11  # Devices and sockets.
_TRUNCATE = 1 << 14
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _EXECUTE | _READ_FILE | _READ_DIR

# Not /usr or /etc as a whole: /usr/src often holds the user's work, and /etc holds secrets.
SYSTEM_PATHS = (
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *(
        f"{prefix}/{name}"
        for prefix in ("/usr", "/usr/local")
        for name in ("bin", "lib", "lib32", "lib64", "libexec", "include", "share")
    ),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime", "/etc/ssl/openssl.cnf"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    "/sys/kernel/mm/transparent_hugepage",
)


def abi_version() -> int:
    try:
        return kernel.call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def restrict(abi: int, readable: Iterable[str], hidden: Iterable[str], scratch: str) -> None:
    """Confines this process and its descendants, for good."""
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    tcp, signals_and_sockets = (3 if abi >= 4 else 0), (3 if abi >= 6 else 0)
    attributes = struct.pack("QQQ", handled, tcp, signals_and_sockets)
    ruleset = kernel.call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    secrets = list(hidden)
    grants = [(scratch, handled & ~_MAKE_SPECIAL), ("/dev/null", _FILE_RIGHTS)]
    for path in {os.path.realpath(path) for path in (*SYSTEM_PATHS, *readable)}:
        grants += _around(path, secrets)
    for path, rights in grants:
        try:
            descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        except OSError:
            continue
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _FILE_RIGHTS
        kernel.call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & handled, descriptor), 0)
        os.close(descriptor)
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    kernel.call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _around(path: str, secrets: list[str]) -> Iterator[tuple[str, int]]:
    """Grants a folder except for the secrets in it. Landlock can only allow, so their siblings are listed."""
    if path in secrets:
        return
    inside = [secret for secret in secrets if secret.startswith(path + "/")]
    if not inside:
        yield path, _READ
        return
    yield path, _READ_DIR
    with contextlib.suppress(OSError):
        for name in os.listdir(path):
            if (child := f"{path}/{name}") not in inside:
                yield from _around(child, inside)
