"""The link that a teacher hands out, which is seldom the address in their own browser."""

import os
from urllib.parse import quote

from tabletop.hosting.visitor import Visitor
from tabletop.lessons import school_name
from tabletop.lessons.lesson import Lesson

from ..kit.page import Block
from .parts import part

SEED = "SEED"  # the browser puts in what the Seed box holds at the moment of copying


def pupils_link(lesson: Lesson) -> Block:
    """With no `shared` address, the browser works one out from its own."""
    shared, private = "", "JUPYTERHUB_USER" in os.environ
    if visitor := Visitor.current():
        page = f"voila/render/lessons/{school_name(lesson.name)}.ipynb"
        shared = f"{visitor.address}/{page}?seed={SEED}&join={visitor.join_code}"
    elif (host := os.environ.get("BINDER_LAUNCH_HOST")) and "BINDER_REQUEST" in os.environ:
        launch = os.environ["BINDER_REQUEST"].partition("?")[0].lstrip("/")
        page = quote(f"voila/render/notebooks/lessons/{lesson.name}.ipynb?seed={SEED}", safe="")
        shared = f"{host.rstrip('/')}/{launch}?urlpath={page}"
    to = f"{lesson.name}.ipynb"
    return part("pupilLink", to=to, seed=str(lesson.seed), shared=shared, private=private)
