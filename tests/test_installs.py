"""Each way of installing, in one clean environment outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

import tabletop as tt
from tests.browser import harness

ROOT = Path(__file__).parent.parent
PLAY = Path(__file__).with_name("play_everything.py")
PIP = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
NOT_OURS = (".*", "__pycache__", "build", "dist", "my-notebooks", "node_modules", "tests")
WHICH_BUILD = "from tabletop.engine import chance; print(chance.__file__)"

pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(sys.platform == "win32", reason="Binder's steps need a shell."),
]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    home = tmp_path_factory.mktemp("clean")
    repo, tools = home / "repo", home / "env" / "bin"
    shutil.copytree(ROOT, repo, ignore=shutil.ignore_patterns(*NOT_OURS))
    env = {"PATH": f"{tools}:{os.environ['PATH']}", "PYTHONPATH": "", "JUPYTER_PATH": ""}
    env |= {"TABLETOP_COMPILE": "", "JUPYTER_TOKEN": "", "JUPYTER_CONFIG_DIR": str(home / "config")}

    def run(*command, cwd=home, check=True, **more):
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | env | more, capture_output=True, text=True
        )
        assert done.returncode == 0 or not check, done.stdout[-3000:] + done.stderr[-3000:]
        return done

    run(sys.executable, "-m", "venv", "env")
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "All"]):
        run("git", *words, cwd=repo)
    return SimpleNamespace(home=home, repo=repo, python=tools / "python", env=env, run=run)


def fetch(server, path):
    return build_opener(ProxyHandler({})).open(server.url + path, timeout=300).read().decode()


def serves_every_page(clean):
    command = [clean.python.with_name("tabletop"), "serve", "--port", "{port}", "--no-browser"]
    with harness.Server(command, clean.env, clean.home) as server:
        for name in harness.PAGES:
            page = fetch(server, f"/voila/render/{name}.ipynb")
            assert "widget-view+json" in page and "ExecutionError" not in page, name


def build_of(clean):
    path = Path(clean.run(clean.python, "-c", WHICH_BUILD).stdout.strip())
    assert path.is_relative_to(clean.home / "env")
    return "pure" if path.suffix == ".py" else "compiled"


def installed_files(clean):
    listed = clean.run(clean.python, "-m", "pip", "show", "--files", "tabletop-notebooks").stdout
    return {line for line in listed.split("Files:")[1].split() if ".dist-info" not in line}


def test_the_wheel_serves_every_page_and_git_gives_the_same_files_with_no_compiler(clean):
    clean.run(sys.executable, "-m", "build", "--outdir", "dist", clean.repo)  # by way of the sdist
    (wheel,) = (clean.home / "dist").glob("*-py3-none-any.whl")
    clean.run(clean.python, *PIP, wheel)
    serves_every_page(clean)
    from_the_wheel = installed_files(clean)
    clean.run(clean.python, "-m", "pip", "uninstall", "-qy", "tabletop-notebooks")
    clean.run(clean.python, *PIP, f"git+file://{clean.repo}", TABLETOP_COMPILE="auto", CC="no-cc")
    assert build_of(clean) == "pure"
    assert installed_files(clean) == from_the_wheel


def test_repo2docker_plans_binders_build(clean):
    plan = clean.run(sys.executable, "-m", "repo2docker", "--no-build", clean.repo).stdout
    assert "binder/requirements.txt" in plan and "binder/postBuild" in plan


@pytest.fixture(scope="module")
def binder(clean):
    if not shutil.which("cc") and os.environ.get("CI") != "true":
        pytest.skip("The compiled build needs a C compiler, such as gcc.")
    clean.run(clean.python, *PIP, "-r", "binder/requirements.txt", cwd=clean.repo)
    # The C is the same without the optimiser, which would take most of the build's time.
    compiler = clean.home / "quick-cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -O0\n')
    compiler.chmod(0o755)
    clean.run("./binder/postBuild", cwd=clean.repo, CC=str(compiler))
    return clean


def test_the_compiled_build_plays_the_same_games_and_a_users_own(binder):
    assert build_of(binder) == "compiled"
    assert not list(binder.repo.rglob("*.so"))
    compiled = json.loads(binder.run(binder.python, PLAY).stdout)
    assert compiled == json.loads(subprocess.check_output([sys.executable, PLAY]))
    assert len(compiled) > 15


def test_the_quick_tests_and_the_manuals_programs_pass_on_the_compiled_build(binder):
    """In a checkout whose source is the installed package, with this environment's test tools."""
    checkout = binder.home / "compiled"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(*NOT_OURS[:-1]))
    shutil.copytree(ROOT / ".github", checkout / ".github")
    binder.run("git", "init", "-q", cwd=checkout)
    (installed,) = (binder.home / "env").glob("lib/*/site-packages/tabletop")
    for module in installed.rglob("*.so"):
        shutil.copy(module, checkout / "tabletop" / module.relative_to(installed))
    more = {"cwd": checkout, "PYTHONPATH": str(checkout)}
    assert binder.run(sys.executable, "-c", WHICH_BUILD, **more).stdout.strip().endswith(".so")
    tests = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-rfE", "-n", "2"]
    binder.run(*tests, "-m", "not slow or compiled_too", **more)


def test_the_commands_of_making_a_game_work_on_the_compiled_build_with_two_workers(binder):
    folder, tabletop = binder.home / "designer", binder.python.with_name("tabletop")
    (folder / "games").mkdir(parents=True)
    pages = [ROOT / "docs" / name for name in ("making-a-game.md", "printing.md")]
    page = "".join(one.read_text(encoding="utf-8") for one in pages)
    lines = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.DOTALL | re.MULTILINE)).splitlines()
    new, *commands = [shlex.split(line, comments=True)[1:] for line in lines]
    binder.run(tabletop, *new, cwd=folder)
    shutil.copy(folder / "fair.csv", folder / "last-week.csv")
    for name in ("mine.xlsx", "any-list.xlsx"):
        tt.export_sheet("clutch", folder / name)
    tt.matches(tt.game_in(folder / "fair.py"), n=1, seed=1)[0].save(folder / "games" / "one.json")
    binder.run(binder.python, *PIP, "-c", "constraints.txt", "jupyterlite-core", cwd=binder.repo)
    assert len(commands) > 8
    for words in commands:
        words = [word.replace("REPO_URL", "https://github.com/someone/fair") for word in words]
        if words[0] == "serve":
            command = [tabletop, *words, "--port", "{port}", "--no-browser"]
            with harness.Server(command, binder.env, folder) as server:
                assert "ExecutionError" not in fetch(server, "/voila/render/fair.ipynb")
        elif words[0] == "report":
            binder.run(tabletop, *words, "--jobs", "2", "-n", "200", cwd=folder)
        else:
            binder.run(tabletop, *words, cwd=folder, TABLETOP_PLAYERS="none")


def test_binder_opens_the_notebooks_and_the_dashboards(binder, browser, visit):
    command = [binder.python, "-m", "jupyterlab", "--port", "{port}", "--no-browser"]
    command += ["--allow-root", "--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    env = binder.env | {"JUPYTER_TOKEN": harness.TOKEN}
    with harness.Server(command, env, binder.repo) as server:
        tab = visit()
        page = tab.open(server, "notebooks/index", f"?token={harness.TOKEN}")
        page.get_by_role("link", name="Play Frontrunner").click()
        assert harness.play_by_clicking(page, 4) == 4
        harness.press(page, "Let a bot finish")
        page.wait_for_selector(".tt-result")
        page = tab.open_in_lab(server, "notebooks/soccer")
        assert harness.play_by_clicking(page, 2) == 2
        page.goto("about:blank")
