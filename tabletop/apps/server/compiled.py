"""Keeps Voila's templates compiled. It would compile them afresh for every page."""

from collections.abc import MutableMapping
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, Environment, Template, TemplateNotFound
from jinja2.bccache import Bucket


class _InMemory(BytecodeCache):
    def __init__(self) -> None:
        self.code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key, bucket.checksum] = bucket.code


_CACHE = _InMemory()


class CacheLender(BaseLoader):
    """Has no templates. A loader is the only thing of ours that Voila's environment will take."""

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        environment.bytecode_cache = _CACHE
        raise TemplateNotFound(name)
