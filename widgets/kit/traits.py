"""A page's public traits. They stay in Python: the browser is sent the page's blocks alone."""

from typing import Any

import traitlets

PLAIN: dict[type, Any] = {
    bool: traitlets.Bool,
    int: traitlets.Int,
    float: traitlets.Float,
    str: traitlets.Unicode,
}


def held(kind: type, about: str, *, settable: bool = False, optional: bool = False) -> Any:
    """A trait whose value the page's `holds` gives. Setting one calls the page's `take`."""
    settings: dict[str, Any] = {"help": about, "read_only": not settable, "allow_none": optional}
    if kind in PLAIN:
        return PLAIN[kind](**settings).tag(held=True)
    # Its default is None until the page is first drawn.
    settings["allow_none"] = True
    trait: Any = traitlets.Instance(kind, **settings)
    return trait.tag(held=True, required=not optional)
