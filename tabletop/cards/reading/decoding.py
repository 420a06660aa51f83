"""A text file's bytes as text."""

from ...support.errors import TabletopError
from ..problems import Inferred

NOT_TEXT = "It is not text, or it is cut short or damaged. Save the sheet as CSV UTF-8 or XLSX."
CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")  # by their bytes, or a byte mark
# What spreadsheets save text as. On a short list, rarer encodings would only add wrong answers.
ENCODINGS = (
    *CERTAIN,
    *("utf-16-le", "utf-16-be", "cp850", "mac-roman", "cp874", "cp932", "cp949", "gb18030", "big5"),
    *[f"cp{page}" for page in range(1250, 1259)],
)


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding was inferred."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise TabletopError(NOT_TEXT) from None
    if encoding.lower() in CERTAIN:
        return text, ()
    return text, (
        Inferred(f"It was read as {encoding}. If letters look wrong, save it as CSV UTF-8."),
    )
