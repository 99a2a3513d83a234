"""Text as browsers copy it."""

from pathlib import Path

import pytest

from judge.core.statement import Sample
from judge.problems.statements.pasted import with_powers
from judge.problems.statements.reading import read_statement


def pasted(text):
    Path("a.txt").write_text(text)
    return read_statement("a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "It has 𝑛\n integers (1≤𝑛≤2⋅105\n), that is all.",
        "It has nn integers (1≤n≤2⋅1051≤n≤2⋅105), that is all.",
        "It has nnn integers (1≤n≤2⋅1051 \\le n \\le 2 \\cdot 10^51≤n≤2⋅105), that is all.",
        "It has nn integers (1≤n≤2⋅1051 \\le n \\le 2 \\cdot 10^5), that is all.",
        "It has \nn\nn integers (\n1\n≤\nn\n≤\n2\n⋅\n1\n0\n5\n1≤n≤2⋅10 \n5\n ), that is all.",
        "It has n integers (1 ≤ n ≤ 2·10⁵), that is all.",
    ],
)
def test_each_way_of_copying_gives_one_formula_with_its_power(text):
    statement = pasted(f"Input\n{text}\n")
    plain = statement.input.translate(str.maketrans({"≤": "<=", "⋅": "*", "·": "*", "$": "", " ": ""}))
    assert (plain, statement.doubts) == ("Ithasnintegers(1<=n<=2*10^5),thatisall.", ())


def test_doubled_letters_stay_unless_formulas_are_doubled():
    assert pasted("Input\nThe word aa or 11, 1 ≤ n ≤ 1000.\n").input == "The word aa or 11, 1 ≤ n ≤ 1000."


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("−109≤a≤1018", "−10^9≤a≤10^{18}"),
        ("0 ≤ x < 230", "0 ≤ x < 2^{30}"),
        ("it does not exceed 106.", "it does not exceed 10^6."),
    ],
)
def test_a_flattened_power_is_restored_and_named(text, meant):
    restored, (doubt,) = with_powers(text)
    assert restored == meant and "ambiguous" in doubt


@pytest.mark.parametrize(
    "text",
    [
        "1 ≤ n ≤ 100, 1 ≤ m ≤ 1000, k ≤ 1024",
        "n ≤ 105, a ≤ 10^9",
        "$n <= 105$",
        "room 105",
        "x ≤ 105.5, y ≤ 105 000",
    ],
)
def test_other_numbers_are_left_alone(text):
    assert with_powers(text) == (text, [])


def test_a_format_is_put_together_again():
    rows = "N \nM\nA \n1\n\u200b\n  \nB \n1\n\u200b\n \n⋮\n"
    statement = pasted(f"Input\nIt has this format:\n\n{rows}Output\nOne line.\n")
    assert statement.input == "It has this format:\n```\nN M\nA_1 B_1\n⋮\n```"


def test_lost_formulas_are_told():
    assert "lost in pasting" in pasted("Input\nOne integer () comes first.\n").doubts[0]


def test_an_explanation_is_no_part_of_the_answer():
    text = "Output\nPrint Yes or No.\nSample Input 1\n1\nSample Output 1\nNo\nYes\n"
    text += "Town \n1\n1 reaches all the others.\n"
    statement = pasted(text)
    assert statement.samples == (Sample("1\n", "No\nYes\n"),) and "before 'Town'" in statement.doubts[0]


def test_sentences_may_be_the_answer():
    answer = "Case 1: yes\nCase 2: there is no way.\n"
    assert pasted(f"Sample Input\n1\nSample Output\n{answer}").samples == (Sample("1\n", answer),)


@pytest.mark.parametrize(
    ("rows", "samples"),
    [("1\n2\n", (Sample("1\n", "2\n"),)), ("1\n2\n\n3\n", (Sample("1\n2\n", "3\n"),)), ("1\n2\n3\n", ())],
)
def test_two_columns_are_parted_only_where_that_is_certain(rows, samples):
    statement = pasted(f"Sample Input 1\tSample Output 1\n{rows}")
    assert (statement.samples, bool(statement.doubts)) == (samples, not samples)
