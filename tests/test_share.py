import json
import re
import socket
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
import segno

from tabletop import TabletopError
from tabletop.apps.cli import main
from tabletop.apps.publish.repository import read_repository
from tabletop.support import resources

BINDER = "https://mybinder.org/v2"


@pytest.fixture
def share(tmp_path, monkeypatch, capsys):
    """Runs the command with no network. Gives its status, all that it printed, and its page."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)

    def run(*words):
        status, page = main(["share", *words]), tmp_path / "qr-codes.html"
        printed = capsys.readouterr()
        return status, printed, page.read_text(encoding="utf-8") if page.exists() else ""

    return run


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/ada/games",
        "https://github.com/ada/games.git",
        "https://github.com/ada/games.git/",
        " https://www.GitHub.com/ada/games/?tab=readme#top ",
        "http://github.com/ada/games",
        "github.com/ada/games",
        "git@github.com:ada/games.git",
        "git@github.com:ada/games",
        "ssh://git@github.com/ada/games.git",
        "ssh://git@ssh.github.com:443/ada/games.git",
        "git+https://github.com/ada/games.git",
    ],
)
def test_every_form_of_an_address_gives_the_same_links(address):
    repository = read_repository(address)
    source = f"{BINDER}/gh/ada/games/HEAD?urlpath="
    assert repository.voila("clutch.ipynb") == source + "voila%2Frender%2Fnotebooks%2Fclutch.ipynb"
    assert repository.lab("a/b.ipynb") == source + "lab%2Ftree%2Fnotebooks%2Fa%2Fb.ipynb"


@pytest.mark.parametrize(
    ("address", "branch", "source"),
    [
        ("https://github.com/ada/games", "year-9/autumn", "gh/ada/games/year-9%2Fautumn"),
        ("https://github.com/ada/games/tree/year-9/autumn", None, "gh/ada/games/year-9%2Fautumn"),
        ("https://github.com/ada/games/tree/old", "new", "gh/ada/games/new"),
        ("git@github.com:ada/games.git@v1.0", None, "gh/ada/games/v1.0"),
        ("https://github.com/ada/tree", "a#b", "gh/ada/tree/a%23b"),
        ("git@gitlab.com:school/maths/games.git", None, "gl/school%2Fmaths%2Fgames/HEAD"),
        ("https://gitlab.com/ada/games/-/tree/dev", None, "gl/ada%2Fgames/dev"),
        ("ssh://git@example.org:22/a/b", None, "git/https%3A%2F%2Fexample.org%2Fa%2Fb.git/HEAD"),
        ("https://example.org:81/b", None, "git/https%3A%2F%2Fexample.org%3A81%2Fb.git/HEAD"),
    ],
)
def test_branches_and_other_hosts(address, branch, source):
    assert read_repository(address, branch).lab("x").startswith(f"{BINDER}/{source}?")


@pytest.mark.parametrize(
    "address",
    [
        "",
        "games",
        "./games",
        "/home/ada/games",
        "file:///home/ada/games",
        "https://github.com/ada",
        "https://github.com/ada/games/blob/main/README.md",
        "https://gitlab.com/ada/games/-/issues",
        "https://github.com/ada/<b>",
        "https://example.org/a/../b",
        "https://[github.com/ada/games",
        "https://github.com/ada/" + "x" * 500,
    ],
)
def test_what_is_no_repository_is_refused(address):
    with pytest.raises(TabletopError):
        read_repository(address)


@pytest.mark.parametrize("branch", ["", "two words", "a..b", "end/", "x.lock", "a?b"])
def test_a_branch_that_git_would_refuse_is_refused(branch):
    with pytest.raises(TabletopError, match="branch"):
        read_repository("github.com/ada/games", branch)


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("https://ada:SECRET@github.com/ada/games.git", 0),
        ("https://SECRET@github.com/ada/games", 0),
        ("https://ada:SECRET@x@example.org/ada/games.git@dev", 0),
        ("ada:SECRET@github.com:ada/games", 0),
        ("ada:SECRET@github.com/ada/games", 0),
        ("https://example.org/ada/games?private_token=SECRET", 0),
        ("https://ada:SECRET@github.com/ada", 2),
        ("https://ada:SECRET/x@example.org/ada/games", 2),
        ("https://ada.b:12/SECRET@example.org/ada/games", 2),
        ("https://ada.b:12/SECRET#@example.org/ada/games", 2),
        ("ftp://ada:SECRET@example.org/ada/games", 2),
    ],
)
def test_credentials_go_nowhere(share, address, status):
    got, printed, page = share(address, "--site", "https://ada:SECRET@example.org/x?key=SECRET")
    assert got == status
    assert bool(page) == (status == 0)
    assert "secret" not in (printed.out + printed.err + page).lower()


def test_every_notebook_gets_both_links_and_both_badges(share):
    _, printed, _ = share("git@github.com:ada/games.git")
    folder = resources.folder("notebooks")
    paths = [path.relative_to(folder).as_posix() for path in folder.glob("*.ipynb")]
    paths += [f"lessons/{path.name}" for path in folder.glob("lessons/*.ipynb")]
    badges = re.findall(r"badge_logo\.svg\)\]\((\S+)\)", printed.out)
    opened = sorted(parse_qs(urlsplit(link).query)["urlpath"][0] for link in badges)
    ways = ("lab/tree", "voila/render")
    assert opened == sorted(f"{way}/notebooks/{path}" for way in ways for path in paths)
    assert all(printed.out.count(link) == 2 for link in badges)


def test_each_code_holds_its_link_and_prefers_the_static_site(share):
    _, printed, page = share("github.com/ada/games", "--site", "https://a.example/g", "--json")
    rows = {row["notebook"]: row for row in json.loads(printed.out)["notebooks"]}
    assert rows["soccer.ipynb"]["site"] == "https://a.example/g/soccer.html"
    assert rows["playtest.ipynb"]["site"] == "https://a.example/g/playtest.html"
    assert rows["solve-a-game.ipynb"]["site"] is None
    codes = re.findall(r'<a href="([^"]+)"><img src="([^"]+)"', page)
    wanted = [link for row in rows.values() for link in (row["site"] or row["voila"], row["lab"])]
    assert [unescape(link) for link, _ in codes] == wanted
    code = segno.make_qr(wanted[2], error="m")
    assert unescape(codes[2][1]) == code.svg_data_uri(border=4, light="#fff", omitsize=True)


def test_a_bad_output_file_is_named_and_nothing_is_lost(share, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert share("github.com/ada/games", "--out", "README.md")[0] == 2
    assert (tmp_path / "README.md").read_text() == "mine"
    status, printed, _ = share("github.com/ada/games", "--out", "nowhere/codes.html")
    assert (status, printed.out) == (2, "")
    assert "nowhere" in printed.err
