"""The link that a teacher hands out, where no server keeps a class."""

import os
from urllib.parse import quote

from tabletop.lessons.lesson import Lesson

from ..kit.frames import Block
from .parts import part

SEED = "SEED"  # the browser puts in what the Seed box holds at the moment of copying


def pupils_link(lesson: Lesson) -> Block:
    """With no `shared` address, the browser works one out from its own."""
    shared, private = "", "JUPYTERHUB_USER" in os.environ
    if (host := os.environ.get("BINDER_LAUNCH_HOST")) and "BINDER_REQUEST" in os.environ:
        launch = os.environ["BINDER_REQUEST"].partition("?")[0].lstrip("/")
        page = quote(f"voila/render/notebooks/lessons/{lesson.name}.ipynb?seed={SEED}", safe="")
        shared = f"{host.rstrip('/')}/{launch}?urlpath={page}"
    to = f"{lesson.name}.ipynb"
    return part("pupilLink", to=to, seed=str(lesson.seed), shared=shared, private=private)
