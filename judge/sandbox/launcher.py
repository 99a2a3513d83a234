"""The launcher: a process that confines itself once, then starts programs on request.

Programs inherit its confinement, so a run costs little more than a bare spawn. It is forked from the
worker and so holds the worker's memory; being undumpable keeps programs from reading that.
"""

import gc
import marshal
import os
import signal
import socket
import struct
from typing import Any, NamedTuple, NoReturn

from judge.sandbox import kernel, landlock, namespaces, seccomp
from judge.sandbox.facts import Access, Watch
from judge.sandbox.limits import apply_limits

MAX_REQUEST = 1 << 17
_RESET_SIGNALS = tuple(set(signal.valid_signals()) - {signal.SIGKILL, signal.SIGSTOP})


class Layers(NamedTuple):
    """The confinement to apply. With no Landlock there is none."""

    landlock_abi: int = 0
    namespaces: bool = False
    hidden: tuple[str, ...] = ()
    watch: Watch = Watch.NOTHING


def send(channel: socket.socket, message: Any, descriptors: list[int] | None = None) -> None:
    if descriptors:
        # Not socket.send_fds: newer Pythons import a module there, which a confined launcher cannot read.
        rights = struct.pack(f"{len(descriptors)}i", *descriptors)
        channel.sendmsg([marshal.dumps(message)], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, rights)])
    else:
        channel.send(marshal.dumps(message))


def receive(channel: socket.socket) -> tuple[object, list[int]]:
    data, extras, _, _ = channel.recvmsg(MAX_REQUEST, 64, socket.MSG_CMSG_CLOEXEC)
    if not data:
        raise EOFError
    return marshal.loads(data), memoryview(extras[0][2]).cast("i").tolist() if extras else []


def become_launcher(channel: socket.socket, access: Access, layers: Layers, scratch: str) -> NoReturn:
    """Runs in a fresh fork. Reports its pid, waits to be traced, confines itself and serves."""
    try:
        _detach(channel)
        if layers.namespaces:
            namespaces.enter()
            if first := os.fork():
                send(channel, first)
                os._exit(0)
        else:
            send(channel, os.getpid())
        receive(channel)
        _settle_in(access, layers, scratch)
        handles = {"mount": os.open(scratch, os.O_RDONLY)} if layers.namespaces else {}
        if (listener := _confine(access, layers, scratch)) is not None:
            handles["listener"] = listener
        send(channel, list(handles), list(handles.values()))
        for handle in handles.values():
            os.close(handle)
        _serve(channel)
    except EOFError:  # The worker has no more for it.
        pass
    except Exception as error:
        send(channel, str(error))
    finally:
        os._exit(0)


def _detach(channel: socket.socket) -> None:
    gc.disable()  # A collected file object would close a descriptor number that has been reused.
    signal.set_wakeup_fd(-1)
    signal.pthread_sigmask(signal.SIG_SETMASK, _RESET_SIGNALS)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The worker, as tracer, collects exit statuses.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    for name in os.listdir("/proc/self/fd"):
        if int(name) > 2 and int(name) != channel.fileno():
            os.closerange(int(name), int(name) + 1)


def _settle_in(access: Access, layers: Layers, scratch: str) -> None:
    os.setsid()
    os.umask(0o022)
    if layers.namespaces:
        namespaces.mount_view(scratch, access.scratch_bytes)
    os.chdir(scratch)
    apply_limits(access)


def _confine(access: Access, layers: Layers, scratch: str) -> int | None:
    """Returns the descriptor on which programs' requests for sockets arrive."""
    machine, abi = os.uname().machine, layers.landlock_abi
    if abi:
        # Without a PID namespace, /proc shows other people's command lines.
        procfs = ("/proc",) if layers.namespaces else ()
        landlock.restrict(abi, access.readable + procfs, layers.hidden, scratch)
        kernel.drop_capabilities()
        kernel.prctl(kernel.PR_SET_DUMPABLE, 0)
    if layers.watch:
        kernel.install_filter(seccomp.build_watching_filter(machine, layers.watch))
    if not abi:
        return None
    # Last, since it forbids further filters.
    return kernel.install_filter_with_listener(
        seccomp.build_filter(machine, os.getpid(), abi, layers.namespaces)
    )


def _serve(channel: socket.socket) -> None:
    ignored = [number for number in _RESET_SIGNALS if signal.getsignal(number) == signal.SIG_IGN]
    while True:
        request, streams = receive(channel)
        assert isinstance(request, tuple)
        argv, env = request
        actions = [(os.POSIX_SPAWN_DUP2, stream, target) for target, stream in enumerate(streams)]
        failure = 0
        try:
            os.posix_spawn(
                argv[0], argv, env, file_actions=actions, setpgroup=0, setsigmask=(), setsigdef=ignored
            )
        except OSError as error:
            failure = error.errno or -1
        for stream in streams:
            os.close(stream)
        send(channel, failure)
