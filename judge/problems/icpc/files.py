"""Superseded by judge.problems.load."""

from judge.problems.load import _is_package as is_package
from judge.problems.load import _zipped_folder as unpacked

__all__ = ["is_package", "unpacked"]
