"""Who has opened a page. The server tells the page's kernel, and no browser can change it."""

import json
import os
from pathlib import Path
from typing import NamedTuple

VARIABLE = "TABLETOP_VISITOR"
PUPIL, TEACHER = "pupil", "teacher"


class Visitor(NamedTuple):
    name: str  # random, and the same for all the tabs of one browser until it signs out
    role: str
    folder: str = ""  # the server's data
    address: str = ""  # the server's, as other devices reach it
    page: str = ""  # the notebook that they opened
    school: bool = True  # False among friends, where the teacher is the host

    @classmethod
    def current(cls) -> "Visitor | None":
        """None unless a server for a class, or for friends, runs this page."""
        told = os.environ.get(VARIABLE)
        return cls(*json.loads(told)) if told else None

    def environment(self) -> dict[str, str]:
        return {VARIABLE: json.dumps(self)}

    def file(self, name: str) -> Path:
        return Path(self.folder, name)
