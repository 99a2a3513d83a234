"""Which sizes and shapes are asked for, and how a slow reference holds them back."""

from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle
from judge.schema.generating import Outline, Wish
from judge.search.growth import Growth

OUTLINE = Outline(("n",), ("path", "star"), 200_000, has_totals=False)


def steps(growth):
    return [growth.step(index) for index in range(growth.rounds_to_the_top)]


def test_small_inputs_come_first_and_each_shape_reaches_the_bounds():
    found = steps(Growth(OUTLINE, Framing(), 1))
    assert all(step.wish.size <= 12 for step in found[:8]) and all(step.is_compared for step in found)
    assert {step.wish.shape for step in found if step.wish.size is None} == {None, "path", "star"}


def test_a_slow_reference_ends_the_growth_of_what_is_compared_but_not_the_search():
    growth = Growth(OUTLINE, Framing(), 1)
    growth.note_failure(Wish(12))
    found = steps(growth)
    assert max(step.wish.size for step in found if step.is_compared) < 12
    assert {step.wish.shape for step in found if not step.is_compared} == {None, "path", "star"}


def test_slowness_on_tiny_inputs_lowers_the_values_and_late_news_changes_nothing():
    growth = Growth(OUTLINE, Framing(), 1)
    growth.note_failure(Wish(1))
    growth.note_failure(Wish(2))
    assert {step.wish.magnitude for step in steps(growth) if step.is_compared} == {10_000}
    assert max(step.wish.size for step in steps(growth) if step.is_compared) == 32768


def test_a_file_is_filled_with_large_cases_only_if_their_number_is_stated():
    def most_at_the_bounds(max_cases):
        found = steps(Growth(OUTLINE, Framing(FramingStyle.COUNT, 1, max_cases), 1))
        return max(step.wish.cases for step in found if step.wish.size is None)

    assert (most_at_the_bounds(50), most_at_the_bounds(UNSTATED_MAX_CASES)) == (50, 1)


def test_a_slow_read_lowers_the_largest_size_and_keeps_every_shape():
    growth = Growth(OUTLINE, Framing(), 1)
    growth.note_slow_read(Wish(None, "path"))
    assert {step.wish.shape for step in steps(growth) if step.wish.size == 12_500} == {None, "path", "star"}
