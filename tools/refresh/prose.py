"""Numbers and claims in a notebook's prose, which are worked out once its last cell has run.

A number is `<data value="rate:.0%">57%</data>`, where the value is a field of an f-string. A claim
made in words is guarded by `<!-- holds: rate > 0.5 -->`.
"""

import re
from collections.abc import Mapping
from html import escape, unescape

NUMBER = re.compile(r'<data value="([^"]+)">[^<]*</data>')
CLAIM = re.compile(r"<!-- holds: (.+?) -->")


def fields(source: str) -> list[str]:
    return [unescape(field) for field in NUMBER.findall(source)]


def claims(source: str) -> list[str]:
    return CLAIM.findall(source)


def filled_in(source: str, numbers: Mapping[str, str]) -> str:
    def fill(found: re.Match[str]) -> str:
        number = re.sub(r"^-", "−", numbers[unescape(found[1])])
        return f'<data value="{found[1]}">{escape(number, quote=False)}</data>'

    return NUMBER.sub(fill, source)
