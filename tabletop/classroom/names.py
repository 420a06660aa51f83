"""Pupils' real names. Only the teacher's dashboard and its CSV read them."""

import re

from ..hosting.database import Database
from ..support.errors import TabletopError

MAX_NAMES, MAX_NAME = 300, 80
HEADINGS = re.compile(r"((full|first|last|pupil|student|sur|fore|given|family)[ 's]*|names?|\W)+")


class RealNames:
    """A class's list. Deleting the class, or a pupil, erases them with it."""

    def __init__(self, file: Database, class_id: int) -> None:
        self.file, self.class_id = file, class_id

    def listed(self) -> list[str]:
        query = "SELECT name FROM real_names WHERE class_id = ? ORDER BY rowid"
        return [name for (name,) in self.file.read(query, self.class_id)]

    def by_pupil(self) -> dict[int, str]:
        query = "SELECT pupil, name FROM real_names WHERE class_id = ? AND pupil IS NOT NULL"
        return dict(self.file.read(query, self.class_id))

    def paste(self, text: str) -> None:
        """A name a line, or one line with commas. A made-up name on a line gives that pupil it."""
        lines = [line for line in text.splitlines() if line.strip()]
        query = "SELECT id, name FROM pupils WHERE class_id = ?"
        pupils = {name.casefold(): pupil for pupil, name in self.file.read(query, self.class_id)}
        made_up = re.compile("|".join(pupils) or "$^", re.IGNORECASE)
        if len(lines) == 1 and len(re.findall("[,;]", text)) > 1 and not made_up.search(text):
            lines = re.split("[,;]", lines[0])
        with self.file.transaction():
            seen: list[str] = []
            for line in lines:
                found = made_up.search(line)
                name = " ".join(re.sub(r"^\s*\d+[.)\t]", "", made_up.sub("", line)).split())
                name = name.replace('"', "").strip(" ,;:=-–\ufeff")
                if not name or HEADINGS.fullmatch(name.casefold()):
                    continue
                if len(name) > MAX_NAME:
                    raise TabletopError(
                        f"A name has at most {MAX_NAME} characters. Put one a line."
                    )
                seen.append(name)
                if (twins := seen.count(name)) > 1:
                    name = f"{name} ({twins})"
                insert = "INSERT OR IGNORE INTO real_names VALUES (?, ?, NULL)"
                self.file.write(insert, self.class_id, name)
                if found:
                    self.give(pupils[found[0].casefold()], name)
                if len(seen) > MAX_NAMES or len(self.listed()) > MAX_NAMES:
                    raise TabletopError(f"A class's list has at most {MAX_NAMES} names.")
        if not seen:
            raise TabletopError("There is no name in that. Put one on each line.")

    def give(self, pupil: int, name: str) -> None:
        """An empty name takes theirs away."""
        self.file.write("UPDATE real_names SET pupil = NULL WHERE pupil = ?", pupil)
        update = "UPDATE real_names SET pupil = ? WHERE class_id = ? AND name = ?"
        self.file.write(update, pupil, self.class_id, name)

    def erase(self) -> None:
        self.file.write("DELETE FROM real_names WHERE class_id = ?", self.class_id)
        self.file.erase_deleted()
