"""Keeps Voila's templates compiled. It would compile them afresh for every page."""

from types import CodeType

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from nbconvert.exporters import templateexporter


class _InMemory(BytecodeCache):
    def __init__(self) -> None:
        self.code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key, bucket.checksum] = bucket.code


_CACHE = _InMemory()


class _Cached(Extension):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.bytecode_cache = _CACHE


def keep_templates_compiled() -> None:
    """No setting reaches Voila's environment. If this list goes, pages are only slower."""
    getattr(templateexporter, "JINJA_EXTENSIONS", []).append(_Cached)
