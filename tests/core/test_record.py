import dataclasses
import pickle

import pytest

from judge.core.rules import Limits
from judge.core.statement import Sample


def test_a_record_behaves_as_a_frozen_dataclass():
    limits = Limits(output_bytes=5, time_seconds=1)
    assert list(vars(limits)) == [each.name for each in dataclasses.fields(Limits)]  # The order of JSON keys.
    assert limits.time_factors is not Limits().time_factors
    assert pickle.loads(pickle.dumps(limits)) == dataclasses.replace(limits) != Limits()
    assert {Sample("a", "b")} == {Sample(answer="b", input="a")}
    with pytest.raises(dataclasses.FrozenInstanceError):
        limits.time_seconds = 2


@pytest.mark.parametrize(
    ("given", "named"), [("a", {}), ("abc", {}), ("ab", {"input": "c"}), ("ab", {"other": "c"})]
)
def test_a_record_refuses_wrong_arguments(given, named):
    with pytest.raises(TypeError, match="Sample"):
        Sample(*given, **named)
