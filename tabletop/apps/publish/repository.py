"""A Git repository's address, and its links to Binder.

An address may hold a password or a token, so no message here repeats any of it.
"""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from ...support.errors import TabletopError

BINDER = "https://mybinder.org"
BADGE = f"{BINDER}/badge_logo.svg"
MAX_LENGTH = 500
FORMS = "Give it as https://github.com/OWNER/REPO or git@github.com:OWNER/REPO.git."

SHORT_SSH = re.compile(r"(?:[^/]*@)?(?P<host>[\w.-]+):(?P<path>[^@]*)")
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")
PATH = re.compile(r"[\w~][\w.~-]*(/[\w.~-]+)*", re.ASCII)
# What `git check-ref-format` refuses.
BAD_BRANCH = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^[-/.]|[/.]$|/\.|\.lock$|^$")


class Repository(NamedTuple):
    host: str
    path: str
    branch: str

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    def lab(self, notebook: str, folder: str = "notebooks/") -> str:
        return self._binder(f"lab/tree/{folder}{quote(notebook)}")

    def voila(self, notebook: str, folder: str = "notebooks/") -> str:
        return self._binder(f"voila/render/{folder}{quote(notebook)}")

    def _binder(self, inside: str) -> str:
        if self.host == "github.com":
            source = f"gh/{self.path}"
        elif self.host == "gitlab.com":
            source = f"gl/{quote(self.path, safe='')}"
        else:
            source = f"git/{quote(self.url + '.git', safe='')}"
        return (
            f"{BINDER}/v2/{source}/{quote(self.branch, safe='')}?urlpath={quote(inside, safe='')}"
        )


def _split(address: str) -> tuple[str, str]:
    """The host, with its port if it is a web port, and the path."""
    if "://" not in address:
        if short := SHORT_SSH.fullmatch(address):
            address = f"ssh://{short['host']}/{short['path'].lstrip('/')}"
        else:
            address = f"https://{address}"
    try:
        parts = urlsplit(address)
        port = parts.port
    except ValueError:
        raise TabletopError(f"The repository's address cannot be read. {FORMS}") from None
    if parts.scheme not in ("https", "http", "ssh", "git"):
        raise TabletopError(f"Binder needs a repository on a public host. {FORMS}")
    host = re.sub(r"^(www|ssh|altssh)\.(?=git(hub|lab)\.com$)", "", parts.hostname or "")
    # A later @ means that a password holds a / or a #, and so was taken for the path.
    if not HOST.fullmatch(host) or "@" in parts.path + parts.query + parts.fragment:
        raise TabletopError(f"The repository's address cannot be read. {FORMS}")
    if port not in (None, 443) and parts.scheme == "https":
        host = f"{host}:{port}"
    return host, parts.path.strip("/")


def read_repository(address: str, branch: str | None = None) -> Repository:
    """`branch` overrides one in the address, such as `.../tree/autumn` or `....git@autumn`."""
    if max(len(address), len(branch or "")) > MAX_LENGTH:
        raise TabletopError(f"An address or a branch may have at most {MAX_LENGTH} characters.")
    address, named = address.strip().removeprefix("git+"), ""
    if pinned := re.fullmatch(r"(.*[/:][^/:@]+/[^/:@]+\.git)@([^@:]+)", address):
        address, named = pinned.groups()
    host, path = _split(address)
    if browsed := re.fullmatch(r"([^/]+/.+?)/(?:-/)?(?:tree|src/branch)/(.+)", path):
        path, named = browsed[1], unquote(browsed[2])
    path = path.removesuffix(".git")
    steps = path.count("/") + 1
    wrong_depth = steps != 2 if host == "github.com" else steps < 2 and host == "gitlab.com"
    if wrong_depth or "/-/" in path or "/.." in path or not PATH.fullmatch(path):
        raise TabletopError(f"The address is not that of a repository's front page. {FORMS}")
    branch = (named or "HEAD") if branch is None else branch
    if BAD_BRANCH.search(branch):
        raise TabletopError("Git allows no branch of that name.")
    return Repository(host, path, branch)


def read_site(address: str) -> str:
    """Where a static site is served, ending in a slash."""
    try:
        parts = urlsplit(address.strip())
    except ValueError:
        parts = urlsplit("")
    late_at = "@" in parts.path + parts.query + parts.fragment
    if parts.scheme not in ("http", "https") or not parts.hostname or late_at:
        raise TabletopError("Give the site's address as https://OWNER.github.io/REPO/.")
    if len(address) > MAX_LENGTH:
        raise TabletopError(f"An address may have at most {MAX_LENGTH} characters.")
    folder = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%~")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{folder}/"
