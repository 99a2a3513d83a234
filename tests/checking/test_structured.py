import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.built_in import check
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.spool import Spool

JSON, UNORDERED = Comparison(ComparisonKind.JSON), Comparison(ComparisonKind.UNORDERED)
TOLERANT = Comparison(ComparisonKind.JSON, 1e-6, 1e-6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


def fault(answer, output, rule):
    finding = check(Spool(answer.encode()), Spool(output.encode()), rule, None)
    assert finding.verdict == ("WA" if finding.failures else "AC")
    return finding.failures[0].message if finding.failures else ""


@given(VALUES)
def test_a_value_is_the_same_however_it_is_written(value):
    other = json.dumps(value, sort_keys=True, indent=2, ensure_ascii=False)
    assert not fault(json.dumps(value), other, JSON)
    assert fault(json.dumps(value), json.dumps([value]), JSON)


@pytest.mark.parametrize(
    ("answer", "output", "said"),
    [
        ("3.0", "3", ""),
        ("3", "3.0", ""),
        ("0.1", "0.10000000000000001", ""),
        ("[0.5, 1e9]", "[0.5000009, 1000000001.5]", ""),
        ('{"a":1}\n{"b":2}\n', '{"a": 1} {\n"b": 2}', ""),
        ('Case 1: {"a":1,"b":2}', 'Case 1: {"b": 2, "a": 1}', ""),
        ("true", "1", "expected true, got 1"),
        ("[0]", "[false]", "at $[0]: expected 0, got false"),
        ('"1"', "1", 'expected "1", got 1'),
        ("0.5", "0.501", "expected 0.5, got 0.501"),
        ("10000000001", "1e10", "expected 10000000001, got 1E+10"),
        (str(2**64), str(2**64 + 1), f"expected {2**64}, got {2**64 + 1}"),
        ('{"a":{"b c":[1,2]}}', '{"a":{"b c":[1]}}', 'at $.a["b c"][1]: expected 2, got nothing'),
        ('{"a":1}', '{"a":1,"b":null}', "at $.b: expected nothing, got null"),
        ('"a  b"', '"a b"', 'expected "a  b", got "a b"'),
        ("[]", "{}", "expected a list of 0, got an object of 0"),
        ("0 7", "07", "the output is not JSON (it is not a number, true, false or null)"),
        ("[1]", "[1] done", "value 2: expected nothing, got done"),
        ("null", "", "expected null, got nothing"),
        ('{"a":1}', "{'a': 1}", "the output is not JSON (line 1, column 2)"),
        ('{"a":1}', '{"a":2,"a":1}', "the output is not JSON (an object has the same key twice)"),
        ('"a"', '"\\ud800"', 'expected "a", got "\\ud800"'),
    ],
)
def test_json(answer, output, said):
    assert fault(answer, output, TOLERANT) == said


def test_json_has_no_tolerance_of_its_own_and_no_bound_on_size():
    assert fault("0.5", "0.5000001", JSON)
    assert fault("9" * 9000, "9" * 8999 + "8", TOLERANT)
    assert not fault(f"[{'9' * 9000}]", f"[ {'9' * 9000} ]", JSON)
    assert "not JSON" in fault("[]", "[" * 200_000, JSON)
    assert fault("1.5", "1e" + "9" * 30, TOLERANT)


@pytest.mark.parametrize(
    ("answer", "output", "said"),
    [
        ("a\nb\nb\n", "b \r\na\r\nb", ""),
        ("Test 1: a\nTest 2: b\nend\n", "end\nTest 2: b\nTest 1: a\n", ""),
        ("Case 1:\na\nb\nCase 2:\nc\n", "Case 1:\nb\na\nCase 2:\nc\n", ""),
        ("Case 1:\na\nCase 2:\nc\n", "Case 1:\nc\nCase 2:\na\n", "missing line 'a'; extra line 'c'"),
        ("a\nb\nb\n", "a\na\nb\n", "missing line 'b'; extra line 'a'"),
        ("1 2\n", "2 1\n", "missing line '1 2'; extra line '2 1'"),
        ("a\nb\n", "", "missing line 'a' (and 1 more)"),
    ],
)
def test_unordered(answer, output, said):
    assert fault(answer, output, UNORDERED) == said
