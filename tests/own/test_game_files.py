"""A game's own file, from `tabletop new` to every other command."""

import json
import re
import sys
import zipfile
from html import unescape
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.own_notebooks import with_own_games
from tabletop.apps.publish.notebooks import notebooks
from tabletop.games import loads
from tabletop.own_games import installed
from tabletop.support import resources
from tabletop.support.processes import pack
from tests import own_games, solved_games
from widgets import StartPage, Table
from widgets.lab import Lab
from widgets.own_game import fault_in, own_page
from widgets.table.places import places


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))

    def run(line, code=0):
        got = main(line.split())
        out, err = capsys.readouterr()
        assert got == code, err
        return json.loads(out) if "--json" in line and not code else out + err

    run("new night-fair")
    return run


def edit(old, new, name="night-fair.py"):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))
    return text[: text.index(old)].count("\n") + 1


def printed(name="cards.html"):
    return [unescape(name) for name in re.findall(r'data-card="(.*?)"', Path(name).read_text())]


@pytest.mark.slow
def test_a_new_game_works_with_every_command(run):
    assert run("check night-fair.py -n 2 --json")["bots"] == ["careful"]
    assert "9 cards, 34 copies" in run("cards night-fair.py")
    found = run("simulate night-fair.py --bots careful:5,careful:most=1 -n 20 --jobs 1 --json")
    assert [row["bot"] for row in found["win_rates"]] == ["careful:most=5", "careful:most=1"]
    assert "Did you mean 'careful'" in run("simulate night-fair.py --bots carful,random", 2)
    assert "there already" in run("new night-fair", 2)
    for name in ("random", "soccer", "3d", "a.b"):
        run(f"new {name}", 2)
    assert len(list(Path().glob("*.py"))) == 1


def test_solve_takes_a_file_and_one_of_its_games(run):
    file = solved_games.__file__
    assert "several games" in run(f"solve {file}", 2)
    assert run(f"solve {file}:Kuhn --json")["value"][0] == pytest.approx(-1 / 18)
    assert "Did you mean 'Kuhn'" in run(f"solve {file}:Kuhm", 2)


@pytest.mark.slow
@pytest.mark.compiled_too
def test_other_processes_need_no_file(run):
    game = tt.load(tt.game_in("night-fair.py"))
    assert b"sells" in pack(game)
    rows = [tt.simulate(game, n=6, seed=1, jobs=jobs).game_rows() for jobs in (1, 2)]
    assert rows[0] == rows[1]


@pytest.mark.parametrize("command", ["check", "simulate", "report"])
@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("def moves(self):", "def moves(self)", "SyntaxError"),
        ('tt.Column("coins"', 'tt.Colum("coins"', "AttributeError"),
        ('card.row["needs"]\n', 'card.row["nedds"]\n', "KeyError"),
        ("chance.roll(6, self.seat)", "chance.draw([])", "Error"),
    ],
)
def test_a_mistake_gives_the_file_the_line_and_the_cause(run, command, old, new, cause):
    line = edit(old, new)
    said = run(f"{command} night-fair.py", 2)
    assert "night-fair.py" in said
    assert f"line {line}" in said
    assert cause in said
    assert "Traceback" not in said


def test_a_page_reads_the_file_afresh_and_shows_its_mistake(run):
    first = own_page("night-fair.py", "table")
    edit("Jade Tiger", "Jade Lion", "night-fair.csv")
    second = own_page("night-fair.py", "table")
    assert "Jade Lion" in map(str, second.match.game.pile())
    assert first.records.orders() != second.records.orders()
    line = edit("self.game.pile()", "zero")
    assert f"night-fair.py, line {line}: NameError" in own_page("night-fair.py", "table").frame


def test_a_sites_rehearsal_can_find_that_mistake(run):
    def said():
        return [[["comm_msg", {"state": {"frame": own_page("night-fair.py", "start").frame}}]]]

    assert fault_in(said()) == ""
    edit("import tabletop", "import no_such_library\nimport tabletop")
    assert "no_such_library" in fault_in(said())


def test_no_save_sheet_or_address_runs_a_file(run):
    Path("trap.py").write_text("open('sprung', 'w')")
    match = tt.load("soccer").start(1)
    match.record = lambda record=match.record: record() | {"game": "trap.py"}
    for opening in (lambda: tt.load("trap.py"), lambda: loads(match.dumps())):
        with pytest.raises(tt.TabletopError):
            opening()
    run("cards night-fair.py trap.py", 2)
    lab, table = Lab("soccer"), Table(tt.game_in("night-fair.py"))
    lab.act("arrive", "?game=trap.py")
    table.act("arrive", "?seats=person,careful")
    assert lab.error
    assert table.error
    assert not Path("sprung").exists()


def test_an_installed_package_adds_a_game(run, tmp_path):
    info = tmp_path / "boats-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: boats\nVersion: 1\n")
    points = "lifeboat = tests.own_games:Lifeboat\nwreck = no_such_module:Game"
    (info / "entry_points.txt").write_text(f"[tabletop.games]\n{points}\n")
    sys.path.append(str(tmp_path))
    installed.cache_clear()
    try:
        assert tt.games()[5:] == ("lifeboat", "wreck")
        assert run("simulate lifeboat -n 4 --json")["n"] == 4
        assert loads(tt.load("lifeboat").start(1).dumps()).game.name == "lifeboat"
        assert "no_such_module" in run("check wreck", 2)
        assert "lifeboat.ipynb" in StartPage().frame
        with with_own_games(None):
            assert (resources.folder("notebooks") / "lifeboat.ipynb").exists()
    finally:
        installed.cache_clear()


def test_a_site_gets_the_games_own_files_and_no_others(run):
    Path("diary.txt").write_text("private")
    Path("fair_names.py").write_text("TITLE = 'Fair'")
    edit("import tabletop", "import fair_names\nimport tabletop")
    with with_own_games("night-fair.py", shipped=True):
        own = resources.files(resources.folder("notebooks") / "own")
        assert set(own) == {"night-fair.py", "night-fair.csv", "fair_names.py"}
        page = notebooks()[1]
        assert (page.page, page.runs_in_browser) == ("night-fair.html", True)
        assert str(Path.cwd()) not in page.cells[0].source
    del sys.modules["fair_names"]
    assert not (resources.folder("notebooks") / "own").exists()


def test_share_gives_the_games_binder_link_and_what_binder_needs(run):
    Path(".git").mkdir()
    Path("games").mkdir()
    run("new games/pier")
    (link,) = run("share github.com/ann/fair --game games/pier.py --json")["notebooks"]
    assert link["voila"].endswith("/gh/ann/fair/HEAD?urlpath=voila%2Frender%2Fgames%2Fpier.ipynb")
    with zipfile.ZipFile(Path("binder/requirements.txt").read_text().strip()) as wheel:
        assert "tabletop/apps/cli/new.py" in wheel.namelist()
        assert any(name.endswith("tabletop/conf.json") for name in wheel.namelist())


def test_every_copy_is_printed_or_only_what_changed(run):
    assert "34 cards on 4 pages of A4" in run("print night-fair.py")
    assert printed().count("Dumplings") == 6
    Path("old.csv").write_text(Path("night-fair.csv").read_text())
    edit("Jade Tiger,craft,2,10", "Jade Tiger,craft,2,11", "night-fair.csv")
    edit("Noodles,food,5", "Noodles,food,6", "night-fair.csv")
    edit("Juggler,show,4", "Juggler,show,1", "night-fair.csv")
    for source in ("night-fair.py", "night-fair.csv"):
        said = run(f"print {source} --since old.csv --paper letter")
        assert printed() == ["Noodles", "Jade Tiger", "Jade Tiger"]
        assert "2 × Jade Tiger and 3 × Juggler" in said


def test_any_list_is_printed_as_text_with_a_warning_if_it_cannot_fit(run):
    evil = "</script><b>x"
    Path("list.csv").write_text(f"name,copies,text\n{evil},2,Short.\nEpic,1,{'word ' * 300}\n")
    assert "fit on a card: Epic." in run("print list.csv")
    assert printed() == [evil, evil, "Epic"]
    assert evil not in Path("cards.html").read_text()
    Path("list.csv").write_text("name,copies\nPawn,2001\n")
    assert "2,001 cards" in run("print list.csv", 2)
    assert "no card sheet" in run(f"print {solved_games.__file__}:Pig", 2)
    assert "no paper" in run("print soccer --paper a9", 2)


def test_a_move_is_clicked_only_where_it_is_made(run):
    assert places(tt.load(tt.game_in("night-fair.py"))) == {"play": "hands"}
    assert places(tt.load(own_games.Estates)) == {}  # what is bought is not what is in the hand
    assert places(tt.load(own_games.Noughts)) == {"mark": "board"}
