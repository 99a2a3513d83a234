"""A `record` behaves as a frozen dataclass does."""

import dataclasses
import pickle

import pytest

from judge.core.results.cause import Cause
from judge.core.results.grade import SourceText


def test_a_record_is_compared_hashed_shown_and_copied_by_its_fields():
    first = SourceText("a", "b")
    assert {first, pickle.loads(pickle.dumps(first))} == {SourceText("a", "b")}
    assert repr(dataclasses.replace(first, text="c")) == "SourceText(name='a', text='c')"
    assert first != SourceText("a", "c") and first != Cause("a", "b") and first != ("a", "b")


def test_a_record_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Cause("crash").message = "other"
