"""The compiled build's own list operations do just what Python's do."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import list_operations as plain

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.install


class Token:
    pass


class Joker:
    """Equal to every token, though no token says so."""

    def __eq__(self, other):
        return isinstance(other, Token)

    __hash__ = None


class Touchy:
    def __eq__(self, other):
        raise KeyError

    __hash__ = None


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    if not shutil.which("cc") and os.environ.get("CI") != "true":
        pytest.skip("The compiled build needs a C compiler, such as gcc.")
    home = tmp_path_factory.mktemp("lists")
    shutil.copy(plain.__file__, home / "quick.py")
    script = ROOT / "compiling" / "with_mypyc.py"
    subprocess.run([sys.executable, script, "quick.py"], cwd=home, check=True)
    (c_file,) = home.rglob("__native*.c")
    assert "#define PyList_Append quick_append" in c_file.read_text()
    return home


def in_a_process(home, check):
    """A fault in C would take the process with it, and Python's checks of memory find more."""
    program = f"import quick; from tests.test_quick_lists import *; {check.__name__}(quick)"
    path = os.pathsep.join([str(ROOT), str(home)])
    env = os.environ | {"PYTHONMALLOC": "debug", "PYTHONPATH": path}
    subprocess.run([sys.executable, "-c", program], env=env, check=True, cwd=ROOT)


def identities(value):
    if isinstance(value, list):
        return [identities(item) for item in value]
    return value if isinstance(value, int | type) else id(value)


def outcome(operation, *arguments):
    try:
        return operation(*arguments)
    except (IndexError, KeyError, OverflowError, ValueError) as error:
        return type(error)


def agree(quick):
    assert not quick.__file__.endswith(".py")
    lots, tokens = random.Random(1), [Token() for _ in range(6)]
    items = [*tokens, None, Joker(), Touchy(), 1, 1.0, "a"]
    held = [sys.getrefcount(token) for token in tokens]

    def one_pile(choices):
        ours, theirs, kept = [], [], []
        while len(ours) < 50 and lots.random() < 0.99:
            which = lots.randrange(len(plain.OPERATIONS))
            at, item = lots.choice([*range(-6, 20), 2**62, -(2**70)]), lots.choice(choices)
            got = outcome(quick.OPERATIONS[which], ours, at, item)
            kept.append((got, outcome(plain.OPERATIONS[which], theirs, at, item)))
            assert identities(ours) == identities(theirs)
        # Only now, so that a list that was handed out twice would show.
        assert all(identities(got) == identities(wanted) for got, wanted in kept)
        return len(kept)

    assert sum(one_pile(lots.choice([tokens, items])) for _ in range(600)) > 10_000
    assert [sys.getrefcount(token) for token in tokens] == held


def finalise(quick):
    ended = []

    class Busy:
        def __del__(self):
            ended.append(quick.nest([1, 2], 3, 4))

    for _ in range(100):
        quick.drop(Busy)
    assert ended == [[[4, [1], 3]]] * 200


def test_random_operations_give_the_same_lists_results_and_errors_and_leak_nothing(compiled):
    in_a_process(compiled, agree)


def test_a_dropped_lists_items_may_make_lists_as_they_go(compiled):
    in_a_process(compiled, finalise)
