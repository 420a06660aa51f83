"""YAML, by PyYAML's safe loader. Imported only when it is met."""

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ...support.errors import TabletopError, quote
from .cells import MAX_BYTES, MAX_CELLS, MAX_DEPTH, Figure, missing_reader

try:
    import yaml
except ImportError:
    raise missing_reader("YAML", "PyYAML") from None

SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(SafeLoader):  # type: ignore[misc]
    """Keeps cells as typed. YAML's own guesses turn a card called No to False, and 010 to 8."""

    yaml_implicit_resolvers: ClassVar[dict[str, Any]] = {}


_Loader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"(~|null|)$"), ["~", "n", ""])
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"<<$"), ["<"])
_Loader.add_implicit_resolver("!figure", re.compile(r"-?\d+\.\d+$"), list("-0123456789"))
_Loader.add_constructor("!figure", lambda _, node: Figure(node.value))


@dataclass
class _Open:
    """A list or mapping that has not ended yet."""

    anchor: str | None
    values: int  # in the document before it
    characters: int
    is_mapping: bool
    depth: int = 1
    parts: int = 0
    keys: set[str] = field(default_factory=set)


def documents(text: str) -> list[Any]:
    try:
        _check_expanded(text)
        return [found for found in yaml.load_all(text, _Loader) if found is not None]
    except yaml.MarkedYAMLError as error:
        where = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise TabletopError(f"Its YAML is faulty{where}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:  # a tag's value
        raise TabletopError(f"Its YAML is faulty: {quote(str(error))}.") from None


def _check_expanded(text: str) -> None:
    """Measures it as if each alias were written out, without building anything."""
    anchors: dict[str | None, tuple[int, int, int]] = {}  # values, characters and depth
    stack = [_Open(None, 0, 0, False)]
    values = characters = 0
    for event in yaml.parse(text, _Loader):
        depth, inner = 0, stack[-1]
        if isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            stack.append(_Open(event.anchor, values, characters, is_mapping))
            anchors.pop(event.anchor, None)
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth = stack.pop().depth
            anchors[inner.anchor] = values - inner.values, characters - inner.characters, depth
        elif isinstance(event, yaml.ScalarEvent):
            is_key = inner.is_mapping and inner.parts % 2 == 0
            if is_key and event.value in inner.keys and event.value != "<<":
                raise TabletopError(
                    f"It gives {quote(event.value)} twice in one place. Remove one."
                )
            inner.keys.update([event.value] * is_key)
            values, characters = values + (not is_key), characters + len(event.value)
            anchors[event.anchor] = 1, len(event.value), 0
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise TabletopError(f"The alias {quote(event.anchor)} is unknown, or holds itself.")
            more, longer, depth = anchors[event.anchor]
            values, characters = values + more, characters + longer
        else:
            continue
        if not isinstance(event, yaml.CollectionStartEvent):
            stack[-1].parts += 1
            stack[-1].depth = max(stack[-1].depth, depth + 1)
        if len(stack) - 1 + depth > MAX_DEPTH:
            raise TabletopError(f"It is nested over {MAX_DEPTH} deep, the most allowed.")
        if values > MAX_CELLS or characters > MAX_BYTES:
            limits = f"{MAX_CELLS:,} values or {MAX_BYTES:,} characters"
            raise TabletopError(f"With its aliases written out, it has over {limits}.")
