"""The module loader, and the checks of JavaScript and CSS."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.support.words import percent
from tools import check_scripts
from widgets.kit.scripts import bundle


@pytest.mark.parametrize(
    "statement",
    [
        'import { a } from "./other.js";',
        "import { a } from './other.js';",
        "import './other.js';",
        "import {\n  a,\n} from\n'./other.js'",
        'import*as a from"./other.js"',
        "export * from './other.js';",
        "const a = await import('./other.js');",
    ],
)
def test_every_way_to_import_a_file_is_followed(statement, tmp_path):
    (tmp_path / "other.js").write_text("export const a = 1;")
    (tmp_path / "main.js").write_text(statement)
    other, main = bundle(tmp_path / "main.js")
    assert f'"tt:{other.name}"' in main.source and "./other" not in main.source


def test_words_that_look_like_an_import_stay_as_they_are(tmp_path):
    source = '/** @type {import("./no.js").A} */\n// import "no"\nexport const a = "from " + "x";'
    (tmp_path / "main.js").write_text(source)
    assert [module.source for module in bundle(tmp_path / "main.js")] == [source]


@pytest.mark.parametrize("name", ["d3", "https://example.invalid/a.js", "./lost.js", "./main.js"])
def test_an_import_that_cannot_be_followed_is_named(name, tmp_path):
    (tmp_path / "main.js").write_text(f"import a from '{name}';")
    with pytest.raises(tt.TabletopError, match=f"imports '{name}'|circle"):
        bundle(tmp_path / "main.js")


# Each is newer than Safari 16.4, Firefox 121 or Chrome 117, and has no fallback as it stands.
TOO_NEW = re.compile(
    r"""light-dark\(|@scope|@starting-style|rgb\(from|:[ ]safe[ ]|underline[ ]dotted
    | (?<!";[ ])content:[ ]"[^"]*"[ ]/
    | \.groupBy\(|withResolvers|fromAsync|URL\.parse\(|\.checkVisibility\(|[sS]howPopover
    | \.(union|intersection|difference|toBase64|fromBase64)\(""",
    re.VERBOSE,
)


def test_no_script_or_style_needs_more_than_the_oldest_browsers_have():
    folders = [check_scripts.ROOT / name for name in ("widgets", "share", "tabletop/apps")]
    files = [one for at in folders for kind in ("css", "*js") for one in at.rglob(f"*.{kind}")]
    assert len(files) > 50
    assert not [one.name for one in files if TOO_NEW.search(one.read_text(encoding="utf-8"))]


def test_every_exempt_file_exists():
    assert not [name for name in check_scripts.exempt() if not (check_scripts.ROOT / name).exists()]


@pytest.mark.install
@pytest.mark.skipif(not shutil.which("npm"), reason="The checks need Node.js.")
def test_a_new_file_is_checked_and_an_exempt_one_that_it_imports_is_not(tmp_path):
    shutil.copytree(check_scripts.ROOT / "widgets/kit", tmp_path / "widgets/kit")
    shutil.copy(check_scripts.ROOT / "biome.json", tmp_path)
    source = 'import { h } from "./dom.js";\n\n/** @type {number} */\nexport var a = h("p") == 1;\n'
    (tmp_path / "widgets/kit/new.js").write_text(source)
    names = check_scripts.scripts(tmp_path)
    assert "noDoubleEquals" in check_scripts.style_faults(tmp_path, names)
    faults = check_scripts.type_faults(tmp_path, names)
    assert "new.js" in faults and "dom.js(" not in faults


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_page_and_python_write_a_percentage_alike():
    shares = [0, 1e-7, 1e-4, 1 / 4000, 0.001, 0.052, 0.1, 0.5, 0.995, 0.9996, 19999 / 20000, 1]
    source = (Path(__file__).parents[1] / "widgets/kit/numbers.js").read_text(encoding="utf-8")
    program = f"{source.replace('import {', '// {')}; console.log({shares}.map(percent).join(' '))"
    shown = subprocess.check_output(["node", "--input-type=module", "-e", program], text=True)
    assert shown.split() == [percent(share) for share in shares]
    assert percent(19999 / 20000) == percent(19999 / 20000, 1) == ">99.99%"
