"""The link that a teacher hands out, where no server keeps a class."""

import os
from urllib.parse import quote

from tabletop.lessons import ANY_LESSON, examples, names
from tabletop.lessons.copies import packed
from tabletop.lessons.files import page_of
from tabletop.lessons.variant import Variant

from ..kit.frames import Block
from .parts import part

SEED = "SEED"  # the browser puts in what the Seed box holds at the moment of copying


def pupils_link(lesson: Variant) -> Block:
    """With no `shared` address, the browser works one out from its own."""
    written = lesson.written
    own_page = written.path is not None or written.name in names()
    to = f"{page_of(written) if own_page else ANY_LESSON}.ipynb"
    named = written.name if written.name in examples() and not own_page else ""
    is_file = written.path is not None and written.path.suffix.lower() == ".json"
    fragment = f"lesson={packed(dict(written.data))}" if written.data and not is_file else ""
    shared, private = "", "JUPYTERHUB_USER" in os.environ
    if (host := os.environ.get("BINDER_LAUNCH_HOST")) and "BINDER_REQUEST" in os.environ:
        launch = os.environ["BINDER_REQUEST"].partition("?")[0].lstrip("/")
        rest = (f"&lesson={named}" if named else "") + (f"#{fragment}" if fragment else "")
        folder = os.environ.get("PATH_INFO", "").partition("voila/render/")[2].rpartition("/")[0]
        page = quote(
            f"voila/render/{folder or 'notebooks/lessons'}/{to}?seed={SEED}{rest}", safe=""
        )
        shared = f"{host.rstrip('/')}/{launch}?urlpath={page}"
    return part(
        "pupilLink",
        to=to,
        seed=str(lesson.seed),
        shared=shared,
        private=private,
        lesson=named,
        fragment=fragment,
    )
