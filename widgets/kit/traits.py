"""A page's public traits. They stay in Python: the browser is sent the page's blocks alone."""

from typing import Any

import traitlets

from tabletop.support.errors import TabletopError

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


class Holder(traitlets.HasTraits):
    """Keeps its `held` traits in step with what they stand for."""

    def holds(self) -> dict[str, Any]:
        """The value of each trait that was declared with `held`."""
        return {}

    def take(self, name: str, value: Any) -> None:
        """Someone has set one of those traits. If this raises, the trait goes back."""

    def draw(self) -> None:
        """Show how things stand, and then call `_set_traits`."""

    def _watch_traits(self) -> None:
        for name in self.trait_names(held=True):
            self.observe(self._on_trait, name)

    def _set_traits(self) -> None:
        with self.hold_trait_notifications():  # an observer of one sees all the others up to date
            for name, value in self.holds().items():
                self.set_trait(name, value)

    def _on_trait(self, change: Any) -> None:
        value, now = getattr(self, change.name), self.holds()[change.name]
        if value is now or (isinstance(now, int | float | str) and value == now):
            return
        try:
            if value is None and self.trait_metadata(change.name, "required"):
                raise TabletopError(f"{change.name} cannot be None.")
            self.take(change.name, value)
        finally:
            self.draw()
