"""The sentences that the terminal and the page both use for the tests to add."""

from collections.abc import Iterator

from judge.core.input import Basis
from judge.core.results.strengthen import StrengthenResult
from judge.core.text import count


def headline(result: StrengthenResult) -> str:
    # A later test that was chosen for a mutant may catch the same programs again.
    wrong, tests = len(result.exposed), len({next(iter(group.verdicts)) for group in result.groups})
    if wrong:
        is_sure = not any(each.basis.is_guess for each in result.added if each.exposes)
        programs = "This program passes" if wrong == 1 else f"These {wrong:,} programs pass"
        verdict = f"and {'is' if wrong == 1 else 'are'} wrong" + (
            "" if is_sure else ", if the new inputs are legal"
        )
        catch = "this test catches" if tests == 1 else f"these {tests} tests catch"
        words = f"{programs} your tests {verdict}; {catch} {'it' if wrong == 1 else 'them'}."
    elif result.not_exposed:
        words = f"No wrong program was found among the {len(result.not_exposed):,} that pass your tests."
    else:
        words = "No program that was given passes your tests." if result.already_rejected else ""
    if spare := len(result.added) - tests:
        more = count(spare, "more test" if wrong else "new test")
        words += (
            f" {more} {'catches' if spare == 1 else 'catch'} mistakes that were planted in right programs."
        )
    if result.set_aside:
        words += f" {count(len(result.set_aside), 'input')} must be read by a person."
    if result.interrupted:
        words = f"Interrupted, so this is only what had been found. {words}"
    return words.strip() or "There is no test to add."


def reach(result: StrengthenResult) -> Iterator[str]:
    """What was tried."""
    yield (
        f"{count(result.inputs_tried, 'input')} tried. Of the programs, {len(result.not_exposed):,} stood up "
        f"to them, and {len(result.already_rejected):,} already failed your tests."
    )
    if result.surviving_mutants:
        yield (
            f"{count(result.surviving_mutants, 'mutant')} of right programs passed your tests, and the new "
            f"ones catch {result.caught_mutants}. The others may be right too."
        )
    yield from (f"Note: {note}." for note in result.notes)


def how_to_add(result: StrengthenResult) -> str:
    if not result.added:
        return ""
    if result.destination is None:
        return f"The tests are in {result.out}. This problem lists its tests, so enter them there."
    place = f"the problem's {result.destination}/" if result.destination else "the folder of tests"
    return f"To add the tests, copy what is in {result.out} into {place}. They are hidden from students."


def how_to_settle(result: StrengthenResult) -> str:
    if not result.set_aside:
        return ""
    has_guesses = any(each.basis is Basis.BEYOND_SAMPLES for each in result.set_aside)
    return (
        f"The inputs that were set aside are in {result.out}/set-aside. If one is legal and its answer is "
        "right, rename its .given to .in and its .proposed to .ans, and add them."
    ) + (" Or say what is legal with --bounds, or pass --add-guesses." if has_guesses else "")
