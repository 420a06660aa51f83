"""What the site takes from Voila's template and our JupyterLab extension, so that all agree."""

from pathlib import Path

from jupyter_core.paths import jupyter_path

from ...support import resources
from ...support.errors import TabletopError

TEMPLATES = Path(__file__).with_name("templates")
LOOK = "voila/templates/tabletop"
BROWSERS = "labextensions/tabletop-browsers"
STILLS = "labextensions/tabletop-stills"


def shared_file(name: str) -> Path:
    for folder in (resources.folder("share") / "jupyter", *map(Path, jupyter_path())):
        if (folder / name).is_file():
            return folder / name
    raise TabletopError(f"The pages' file {name} is missing. Install the project again.")


def shared_text(name: str) -> str:
    return shared_file(name).read_text(encoding="utf-8")
