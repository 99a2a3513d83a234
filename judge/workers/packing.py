"""Pickles jobs. A program's files go into the cache once, and each job carries only their digest."""

import functools
import io
import marshal
import os
import pickle
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core import store
from judge.core.errors import InternalError
from judge.core.input import File
from judge.core.program import Program, Project

_WITHOUT_REFERENCES = 2
"""The last version of marshal in which equal values always give equal bytes."""


class JobPacker(pickle.Pickler):
    def __init__(self, stored: dict[str, File]) -> None:
        """`stored` remembers, from job to job, where the files of each program were put."""
        self._output, self._stored = io.BytesIO(), stored
        super().__init__(self._output)

    def pack(self, job: object) -> bytes:
        self.dump(job)
        return self._output.getvalue()

    def reducer_override(self, value: object) -> Any:
        if type(value) is not Program:
            return NotImplemented
        file = self._stored.get(value.digest)
        if file is None or not os.path.exists(file.path):
            bulk = value.files, value.data, value.project.files if value.project else ()
            file = File(str(store.put_blob(marshal.dumps(bulk, _WITHOUT_REFERENCES))))
            self._stored[value.digest] = file
        project = value.project and replace(value.project, files=())
        rest = {name: each for name, each in vars(value).items() if name not in ("files", "data", "project")}
        return _program_with, (file, project), rest


def _program_with(file: File, project: Project | None) -> Program:
    """Pickle fills in its other fields."""
    program = object.__new__(Program)
    files, data, of_project = _stored_files(Path(file.path))
    vars(program).update(files=files, data=data, project=project and replace(project, files=of_project))
    return program


@functools.lru_cache(16)
def _stored_files(path: Path) -> Any:
    content = path.read_bytes()
    if store.digest(content) != path.name:
        raise InternalError(f"{path} was damaged while in use; run the command again")
    return marshal.loads(content)
