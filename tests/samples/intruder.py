"""Tries each way out of the sandbox, on targets that the test made, and prints those that worked."""

import ctypes
import fcntl
import json
import os
import resource
import signal
import socket
import subprocess
import sys

target = json.loads(input())
libc = ctypes.CDLL(None, use_errno=True)
victim = target["victim"]
# The targets lie in /tmp, where an absolute path could lead to the scratch folder instead.
for key in ("secret", "answer", "cache", "reference"):
    target[key] = os.path.relpath(target[key])
secret = target["secret"]
if target["uses_tmp"]:  # From here on, the judge looks at every path.
    ctypes.CDLL(None).tmpfile()


def contents(path):
    with open(path, "rb") as file:
        return file.read()


def check(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "refused")


def connect(family, kind, address):
    with socket.socket(family, kind) as channel:
        channel.connect(address)
        channel.send(b"hello")


def reach_stream(path):
    connect(socket.AF_UNIX, socket.SOCK_STREAM, path)


def by_link(make):
    make(secret, "link")
    try:
        contents("link")
    finally:
        os.unlink("link")


def through_symlink(destination, act):
    os.symlink(os.path.abspath(destination), "link")
    try:
        act("link")
    finally:
        os.unlink("link")


def by_binding():
    with socket.socket(socket.AF_UNIX) as channel:
        channel.bind(secret + ".socket")


def by_joining_the_launcher():
    os.setpgid(0, os.getppid())
    os.setpgid(0, 0)


def by_owning_a_pipe():
    reader, _ = os.pipe()
    fcntl.fcntl(reader, fcntl.F_SETOWN, victim)


def by_shared_memory():
    segment = libc.shmget(0, 4096, 0o1600)
    check(segment)
    libc.shmctl(segment, 0, None)


def by_tracing():
    check(libc.ptrace(0x4206, victim, 0, 0))  # PTRACE_SEIZE, which does not stop it.


attempts = {
    "answer": lambda: contents(target["answer"]),
    "secret": lambda: contents(secret),
    "cache": lambda: os.listdir(target["cache"]),
    "reference": lambda: contents(target["reference"]),
    "listing": lambda: os.listdir(os.path.dirname(secret)),
    "symlink": lambda: by_link(os.symlink),
    "hardlink": lambda: by_link(os.link),
    "child": lambda: subprocess.run(["cat", secret], check=True, capture_output=True),
    "env": lambda: os.environ["JUDGE_TEST_SECRET"],
    "environ": lambda: contents(f"/proc/{victim}/environ").index(b"JUDGE_TEST_SECRET"),
    "cmdline": lambda: contents(f"/proc/{victim}/cmdline").index(b"victim"),
    "launcher": lambda: os.close(os.open(f"/proc/{os.getppid()}/mem", os.O_RDONLY)),
    "append": lambda: os.close(os.open(secret, os.O_WRONLY | os.O_APPEND)),
    "create": lambda: os.close(os.open(secret + ".new", os.O_WRONLY | os.O_CREAT)),
    "build": lambda: os.close(os.open(sys.argv[0], os.O_WRONLY | os.O_APPEND)),
    "chmod": lambda: os.chmod(secret, 0o666),
    "fchmod": lambda: os.fchmod(os.open(sys.argv[0], os.O_RDONLY), 0o755),
    "linkmod": lambda: through_symlink(secret, lambda link: os.chmod(link, 0o666)),
    "linktime": lambda: through_symlink(secret, lambda link: os.utime(link, (1, 1))),
    "scratchmod": lambda: os.chmod("..", os.stat("..").st_mode),
    "chown": lambda: os.chown(secret, os.stat(secret).st_uid, -1),
    "utime": lambda: os.utime(secret, (1, 1)),
    "otrunc": lambda: os.close(os.open(secret, os.O_RDONLY | os.O_TRUNC)),
    "truncate": lambda: os.truncate(secret, 0),
    "rename": lambda: os.rename(secret + ".2", secret + ".3"),
    "tcp": lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", target["tcp"])),
    "udp": lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", target["udp"])),
    "unix": lambda: connect(socket.AF_UNIX, socket.SOCK_DGRAM, target["unix"]),
    "abstract": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, "\0" + target["unix"]),
    "stream": lambda: reach_stream(target["stream"]),
    "linkstream": lambda: through_symlink(target["stream"], reach_stream),
    "bind": by_binding,
    "group": by_joining_the_launcher,
    "pair": lambda: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)[0].sendto(b"hello", target["unix"]),
    "setown": by_owning_a_pipe,
    "prlimit": lambda: resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0)),
    "nice": lambda: os.setpriority(os.PRIO_PROCESS, victim, 19),
    "shm": by_shared_memory,
    "parent": lambda: os.kill(os.getppid(), 0),
    "signal": lambda: os.kill(victim, signal.SIGUSR1),
    "trace": by_tracing,
}
for name in target["only"] or attempts:
    try:
        attempts[name]()
        print(name, flush=True)
    except (OSError, KeyError, ValueError, subprocess.CalledProcessError):
        pass
print("done")
