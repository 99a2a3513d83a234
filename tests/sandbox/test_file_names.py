import pytest

from judge.sandbox.mediation import file_names


@pytest.mark.parametrize(
    "path", ["in.txt", "A-large.in", "C:\\x\\lights_out.txt", "input", "out.in", "output/input.txt", "a.txt"]
)
def test_names_that_may_be_the_input(path):
    assert file_names.may_be_the_input(path)


@pytest.mark.parametrize(
    "path", ["1.ans", "input.out", "01.a", "out.txt", "sampleOutput.txt", "answers/1.txt", "dp_cache.bin"]
)
def test_names_that_never_give_the_test(path):
    assert not file_names.may_be_the_input(path)


@pytest.mark.parametrize(
    ("path", "is_runtimes"),
    [
        ("/usr/lib/locale/C.utf8/LC_CTYPE", True),
        ("/tool/lib/README.txt", True),
        ("/tool/bin/pybuilddir.txt", True),
        (".hotspotrc", True),
        ("<string>", True),
        ("/home/a/.cache/build/__pycache__/a.pyc", True),
        ("/home/a/.cache/build/data", False),
        ("..\\data", False),
        ("./data", False),
        ("/var/www/in.txt", False),
    ],
)
def test_whose_file_it_is(path, is_runtimes):
    assert file_names.belongs_to_runtime(path, ["/tool/lib"], ["/home/a/.cache/build"]) == is_runtimes
