"""The system call filter: an allow-list, so a call that a newer kernel adds is refused."""

import errno
import os
import struct
from collections.abc import Iterable, Mapping

from judge.sandbox import syscalls
from judge.sandbox.facts import Watch
from judge.sandbox.mediation.path_calls import PATH_CALLS

Rule = list[bytes]
_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NEW_NAMESPACE_OR_UNTRACED = 0x7E020080 | 0x00800000
_CLONE_VM, _CLONE_VFORK = 0x100, 0x4000
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Duplicating, flags and record locks; not F_SETOWN or leases, which reach other processes.
_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030, 1032)
# Parent-death signal, thread names, timer slack, naming memory, and two that only ask.
_PRCTLS = (1, 15, 16, 29, 30, 0x53564D41, 3, 39)
SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
ATTRIBUTES = ("chmod", "fchmod", "fchmodat", "utime", "utimes", "futimesat", "utimensat")
_CREATING = os.O_CREAT | 0o20000000  # Or O_TMPFILE.
_FIONREAD = 0x541B


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value & 0xFFFFFFFF)


def fail(code: int) -> Rule:
    return [_step(_RETURN, 0x00050000 | code)]


ALLOW = [_step(_RETURN, 0x7FFF0000)]
ASK_TRACER = [_step(_RETURN, 0x7FF00000)]
_ASK_LISTENER = [_step(_RETURN, 0x7FC00000)]  # With no listener, the call fails.
_KILL = [_step(_RETURN, 0x80000000)]
_DENY = fail(errno.EPERM)


def _when(argument: int, values: Iterable[int], then: Rule, otherwise: Rule, mask: int = -1) -> Rule:
    """Branches on the low 32 bits of an argument, which is all that these calls read."""
    choices = list(values)
    rule = [_step(_LOAD, 16 + 8 * argument), _step(_AND, mask)]
    for index, value in enumerate(choices):
        rule.append(_step(_IF_EQUAL, value, len(choices) - index - 1 + len(otherwise)))
    return rule + otherwise + then


def assemble(machine: str, rules: Mapping[int, Rule], default: Rule) -> bytes:
    program = [_step(_LOAD, 4), _step(_IF_EQUAL, syscalls.ARCHITECTURES[machine], 1), *_KILL, _step(_LOAD, 0)]
    for number, rule in rules.items():
        program += [_step(_IF_EQUAL, number, 0, len(rule)), *rule]
    return b"".join(program + default)


def build_filter(machine: str, launcher_pid: int, landlock_abi: int, in_namespaces: bool) -> bytes:
    def opening(flags: int) -> Rule:
        # Early Landlock lets O_TRUNC through when the file is not opened for writing.
        truncating = (os.O_RDONLY | os.O_TRUNC, 3 | os.O_TRUNC)
        # The tracer looks at each new file's path, to learn whether the program needs a /tmp.
        otherwise = _when(flags, [0], ALLOW, ASK_TRACER, mask=_CREATING)
        return _when(flags, truncating, fail(errno.EACCES), otherwise, mask=3 | os.O_TRUNC)

    others = ALLOW if in_namespaces or landlock_abi >= 6 else ASK_TRACER
    signalling = _when(0, (launcher_pid, -launcher_pid, -1), _DENY, others)
    # A vfork child's memory is taken to be its parent's, so it must really be shared.
    cloning = _when(0, [_CLONE_VFORK], _DENY, ALLOW, mask=_CLONE_VFORK | _CLONE_VM)
    # A datagram socket could be aimed at any socket with a name.
    stream_or_packets = _when(1, (1, 5), ALLOW, _DENY, mask=0xF)
    stream = _when(1, [1], ALLOW, _DENY, mask=0xF)
    guarded = syscalls.guarded(machine)
    rules = dict.fromkeys(guarded, _DENY)
    rules |= dict.fromkeys(SIGNALLING, signalling)
    rules |= dict.fromkeys((*ATTRIBUTES, "creat", "mkdir", "mkdirat", "chdir"), ASK_TRACER)
    rules |= dict.fromkeys(("bind", "connect"), _ASK_LISTENER)
    # As on a disk that has no attributes, which every program that copies files expects.
    rules |= {name: fail(errno.EOPNOTSUPP) for name in guarded if name.endswith("xattr")}
    rules |= {
        "open": opening(1),
        "openat": opening(2),
        "truncate": ALLOW if landlock_abi >= 3 else _DENY,
        "fallocate": fail(errno.EOPNOTSUPP),  # It can take disk space past the file size limit.
        "clone": _when(0, [0], cloning, _DENY, mask=_NEW_NAMESPACE_OR_UNTRACED),
        "clone3": fail(errno.ENOSYS),  # Its flags cannot be inspected; libraries fall back to clone.
        "prctl": _when(0, _PRCTLS, ALLOW, fail(errno.EINVAL)),
        # From within the launcher's group, a program could signal it.
        "setpgid": _when(1, [launcher_pid], _DENY, ALLOW),
        "setpriority": _when(0, [os.PRIO_PROCESS], _when(1, [0], ALLOW, _DENY), _DENY),
        # Mono insists on these, and is none the wiser if they do nothing.
        "sched_setparam": fail(0),
        "sched_setscheduler": fail(0),
        "prlimit64": _when(0, [0], ALLOW, _DENY),
        "sched_setaffinity": _when(0, [0], ALLOW, _DENY),
        "ioctl": _when(1, _IOCTLS, ALLOW, fail(errno.ENOTTY)),
        "fcntl": _when(1, _FCNTLS, ALLOW, fail(errno.EINVAL)),
        "socketpair": _when(0, [1], stream_or_packets, _DENY),
        "socket": _when(0, [1], stream, ASK_TRACER),  # The tracer refuses, and notes it.
    }
    by_number = {number: rules[name] for name, number in guarded.items()}
    by_number |= dict.fromkeys(syscalls.harmless(machine).values(), ALLOW)
    return assemble(machine, by_number, fail(errno.ENOSYS))


def build_watching_filter(machine: str, watch: Watch) -> bytes:
    """Goes on top of the other. The kernel takes the stricter answer, so it allows nothing more."""
    rules: dict[str, Rule] = {}
    if Watch.READS in watch:
        on_streams = _when(0, (0, 1), ASK_TRACER, ALLOW)
        rules |= {
            "read": _when(0, [0], ASK_TRACER, ALLOW),
            "ioctl": _when(0, [0], _when(1, [_FIONREAD], ASK_TRACER, ALLOW), ALLOW),
            "fstat": on_streams,
            "newfstatat": on_streams,
        }
    if Watch.PATHS in watch:
        rules |= dict.fromkeys(PATH_CALLS, ASK_TRACER)
    names = syscalls.names(machine)
    return assemble(machine, {number: rules[name] for number, name in names.items() if name in rules}, ALLOW)
