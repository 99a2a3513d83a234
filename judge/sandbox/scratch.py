"""A program's scratch folder. Nothing in it is trusted: no link is followed."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping

from judge.core.spool import Spool

PROJECT_SCRATCH = 4096 << 20
"""The room for the build of a whole project, which may also make far more files than a program may."""
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_MAX_DEPTH = 40


def most_files(scratch_bytes: int) -> int:
    return 200_000 if scratch_bytes == PROJECT_SCRATCH else 4096


class Scratch:
    def __init__(self, path: str, private_mount: int | None = None) -> None:
        """`private_mount` is a descriptor of the size-limited tmpfs that the program sees at `path`."""
        self.path = path
        self.is_bounded = private_mount is not None
        self._root = os.open(path, _FOLDER) if private_mount is None else private_mount

    def place(self, files: Mapping[str, Spool | None]) -> None:
        for name, content in files.items():
            parts = name.split("/")
            for depth in range(1, len(parts) + (content is None)):
                with contextlib.suppress(FileExistsError):
                    os.mkdir("/".join(parts[:depth]), dir_fd=self._root)
            if content is not None:
                descriptor = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o755, dir_fd=self._root)
                try:
                    content.copy_to(descriptor)
                finally:
                    os.close(descriptor)

    def discard(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(name, dir_fd=self._root)

    def collect(self, names: tuple[str, ...], most_bytes: int) -> dict[str, Spool] | None:
        """The wanted plain files, or None if they are too many or too large together."""
        found, most = {}, most_files(most_bytes)
        for index, (path, folder, name, status) in enumerate(_walk(self._root)):
            if stat.S_ISREG(status.st_mode) and (path in names or ("*" in names and path[0] != ".")):
                most_bytes -= status.st_size
                if most_bytes < 0 or index > most:
                    return None
                with contextlib.suppress(PermissionError):
                    found[path] = Spool.of_file(os.open(name, os.O_RDONLY | os.O_NOFOLLOW, dir_fd=folder))
        return found

    def is_over(self, most_bytes: int, pids: list[int]) -> bool:
        """Whether a folder that no mount bounds has grown too large, deleted open files included."""
        most = most_files(most_bytes)
        try:
            for index, (path, _, _, status) in enumerate(_walk(self._root)):
                most_bytes -= status.st_blocks * 512
                if most_bytes < 0 or index > most or path.count("/") >= _MAX_DEPTH:
                    return True
        except PermissionError:  # A folder that cannot be listed could hide any amount.
            return True
        return sum(_deleted_open_files(pids).values()) > most_bytes

    def host_is_full(self) -> bool:
        if self.is_bounded:
            return False
        disk = os.statvfs(self._root)
        return disk.f_bavail * disk.f_frsize < 16 << 20

    def wipe(self) -> None:
        """Empties the folder. Subfolders are lifted to the top, so depth costs no stack or descriptors."""
        while names := os.listdir(self._root):
            for name in names:
                if not stat.S_ISDIR(os.lstat(name, dir_fd=self._root).st_mode):
                    os.unlink(name, dir_fd=self._root)
                    continue
                os.chmod(name, 0o700, dir_fd=self._root)
                folder = os.open(name, _FOLDER, dir_fd=self._root)
                try:
                    for inner in os.listdir(folder):
                        if stat.S_ISDIR(os.lstat(inner, dir_fd=folder).st_mode):
                            os.chmod(inner, 0o700, dir_fd=folder)
                            os.rename(inner, os.urandom(8).hex(), src_dir_fd=folder, dst_dir_fd=self._root)
                        else:
                            os.unlink(inner, dir_fd=folder)
                finally:
                    os.close(folder)
                os.rmdir(name, dir_fd=self._root)

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self.wipe()
            os.rmdir(self.path)
        os.close(self._root)


def _walk(folder: int, prefix: str = "") -> Iterator[tuple[str, int, str, os.stat_result]]:
    for name in os.listdir(folder):
        try:
            status = os.lstat(name, dir_fd=folder)
            yield prefix + name, folder, name, status
            if stat.S_ISDIR(status.st_mode) and prefix.count("/") < _MAX_DEPTH:
                inner = os.open(name, _FOLDER, dir_fd=folder)
                try:
                    yield from _walk(inner, f"{prefix}{name}/")
                finally:
                    os.close(inner)
        except (FileNotFoundError, NotADirectoryError):  # A running program changes its files under us.
            continue


def _deleted_open_files(pids: list[int]) -> dict[int, int]:
    sizes = {}
    for pid in pids:
        with contextlib.suppress(OSError):
            for name in os.listdir(f"/proc/{pid}/fd"):
                path = f"/proc/{pid}/fd/{name}"
                status = os.stat(path)
                if status.st_nlink == 0 and not os.readlink(path).startswith("/memfd:"):
                    sizes[status.st_ino] = status.st_blocks * 512
    return sizes
