"""The zip archive that an XLSX or ODS workbook is, opened within limits."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from ...support.errors import TabletopError
from .cells import MAX_CELLS

MAX_UNPACKED = 20_000_000
ODS = b"application/vnd.oasis.opendocument.spreadsheet"

# Strict Open XML differs in its namespaces, and openpyxl knows only the usual ones.
STRICT = rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/"
USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


@contextmanager
def damage_told() -> Iterator[None]:
    try:
        yield
    except TabletopError:
        raise
    except Exception as error:  # neither zipfile nor openpyxl has one error for a damaged file
        fault = f"It is damaged or cut short ({type(error).__name__})."
        raise TabletopError(f"{fault} Save it again as XLSX or CSV.") from None


def is_ods(data: bytes) -> bool:
    with damage_told(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "mimetype" in archive.namelist() and archive.open("mimetype").read(len(ODS)) == ODS


def unpacked(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """The archive with no compression, so that it is no larger than it looks; and its parts."""
    out, found = io.BytesIO(), {}
    with damage_told(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise TabletopError(f"It is too large: unpacked, it may have {MAX_UNPACKED:,} bytes.")
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise TabletopError("It is not packed as a workbook is. Save it again as XLSX.")
        cells = tags = 0
        for part in parts:
            # Asked for everything, zipfile would unpack past the size that a part declares.
            content = archive.open(part).read(part.file_size)
            cells += sum(map(content.count, (b"<c ", b"<c>", b"<c/", b":c ")))
            tags += content.count(b"<")
            if part.filename.endswith(".xml") and b"<!ENTITY" in content:
                raise TabletopError("It defines XML entities, which no spreadsheet writes.")
            if b"<dimension " not in content:  # or openpyxl reads a whole tab to look for one
                content = re.sub(b"(?=<sheetData>)", b'<dimension ref="A1"/>', content, count=1)
            found[part.filename] = re.sub(STRICT, USUAL, content)
        if cells > MAX_CELLS or tags > 6 * MAX_CELLS:
            raise TabletopError(f"It has over {MAX_CELLS:,} cells, the most for a workbook.")
        with zipfile.ZipFile(out, "w") as copy:
            for name, content in found.items():
                copy.writestr(name, content)
    return out.getvalue(), found
