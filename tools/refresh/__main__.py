"""`python -m tools.refresh [NAME ...]` runs notebooks, and saves their outputs and numbers."""

import sys
import tempfile
import time

import nbformat

from .pictures import camera
from .running import NOTEBOOKS, StaleError, differences, read, run, saved_names


def main(names: list[str]) -> int:
    if unknown := sorted(set(names) - set(saved_names())):
        print(f"No notebook {unknown[0]} has saved outputs. These do: {', '.join(saved_names())}.")
        return 2
    failed = False
    with camera() as photograph, tempfile.TemporaryDirectory() as folder:
        for name in names or saved_names():
            saved, began = read(name), time.monotonic()
            try:
                fresh = run(saved, folder)
            except StaleError as error:
                print(f"{name} is left as it was: {error}")
                failed = True
                continue
            took, changes = time.monotonic() - began, len(differences(saved, fresh.notebook))
            for output, still in fresh.stills:
                picture, width = photograph(still)
                output["data"]["image/png"] = picture
                output["metadata"]["image/png"] = {"width": width}
            path = NOTEBOOKS / f"{name}.ipynb"
            nbformat.write(fresh.notebook, path)  # type: ignore[no-untyped-call]
            size = path.stat().st_size / 1000
            print(f"{name}: ran in {took:.0f} s, {changes} cells changed, {size:.0f} KB")
            for claim in fresh.false_claims:
                print(f"  Its prose needs rewriting, as this no longer holds: {claim}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
