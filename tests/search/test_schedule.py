"""Which sizes and shapes are asked for, and how a slow reference holds them back."""

from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle
from judge.schema.sampling.generator import CaseRequest, Outline
from judge.search.schedule import Schedule

OUTLINE = Outline(("n",), ("path", "star"), 200_000, has_totals=False)


def steps(schedule):
    return [each(n) for n in range(schedule.rounds_to_the_top) for each in (schedule.small, schedule.large)]


def test_the_smallest_and_one_largest_input_come_first_and_each_shape_reaches_the_bounds():
    found = steps(Schedule(OUTLINE, Framing(), 1))
    assert [step.wanted.size for step in found[:5]] == [1, None, 2, 32, 4] and found[1].is_preview
    assert all(step.wanted.size <= 12 for step in found[::2][:8]) and all(
        step.compare_below for step in found
    )
    assert {step.wanted.shape for step in found if step.wanted.size is None} == {None, "path", "star"}


def test_a_slow_reference_ends_the_growth_of_what_is_compared_but_not_the_search():
    schedule = Schedule(OUTLINE, Framing(), 1)
    schedule.note_unanswered(CaseRequest(12), 50)
    found = steps(schedule)
    assert max(step.wanted.size for step in found if step.compare_below) < 12
    assert {step.wanted.shape for step in found if not step.compare_below} == {None, "path", "star"}


def test_slowness_on_tiny_inputs_lowers_the_values_and_late_news_changes_nothing():
    schedule = Schedule(OUTLINE, Framing(), 1)
    schedule.note_unanswered(CaseRequest(1), 50)
    schedule.note_unanswered(CaseRequest(2), 50)
    assert {step.wanted.magnitude for step in steps(schedule) if step.compare_below} == {10_000}
    assert max(step.wanted.size for step in steps(schedule) if step.compare_below) == 32768


def test_a_file_is_filled_with_large_cases_only_if_their_number_is_stated():
    def most_at_the_bounds(max_cases):
        found = steps(Schedule(OUTLINE, Framing(FramingStyle.COUNT, 1, max_cases), 1))
        return max(step.wanted.cases for step in found if step.wanted.size is None)

    assert (most_at_the_bounds(50), most_at_the_bounds(UNSTATED_MAX_CASES)) == (50, 1)


def test_a_slow_read_lowers_the_largest_size_and_keeps_every_shape():
    schedule = Schedule(OUTLINE, Framing(), 1)
    schedule.note_slow_source(CaseRequest(None, "path"))
    assert {step.wanted.shape for step in steps(schedule) if step.wanted.size == 12_500} == {
        None,
        "path",
        "star",
    }


def test_a_source_without_an_outline_is_held_back_by_bytes():
    schedule = Schedule(None, Framing(), 1)
    schedule.note_unanswered(CaseRequest(32), 700)
    assert {step.compare_below for step in steps(schedule)} == {700}
