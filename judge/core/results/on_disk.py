"""Submissions' results kept in a temporary file, and read back one at a time."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Sequence
from typing import overload

from judge.core.results.grade import SubmissionResult


class SubmissionsOnDisk(Sequence[SubmissionResult]):
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the shelf
        weakref.finalize(self, self._file.close)
        self._places: list[tuple[int, int, int]] = []
        self._is_sorted = True

    def put(self, rank: int, submission: SubmissionResult) -> None:
        """They are read back by rank, whatever order they came in."""
        data, start = pickle.dumps(submission), self._file.tell()
        self._file.write(data)
        self._file.flush()
        self._places.append((rank, start, len(data)))
        self._is_sorted = False

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> SubmissionResult: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[SubmissionResult]: ...
    def __getitem__(self, index: int | slice) -> SubmissionResult | Sequence[SubmissionResult]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if not self._is_sorted:
            self._places.sort()
            self._is_sorted = True
        _, start, length = self._places[index]
        submission: SubmissionResult = pickle.loads(os.pread(self._file.fileno(), length, start))
        return submission
