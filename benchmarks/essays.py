"""The CPU-seconds that each game's essay takes to run, and each of its controls to answer.

A control is moved to its last value, and timed until its first chart is ready to send.
"""

import argparse
import io
from contextlib import redirect_stdout
from time import process_time
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

import tabletop as tt
from tools.refresh.running import read
from widgets.exploring import Explored


def move(control: Any) -> None:
    if hasattr(control, "max"):
        control.value = control.min if control.value == control.max else control.max
    elif hasattr(control, "options"):
        last = len(control.options) - 1
        several = isinstance(control.index, tuple)
        control.index = (last,) if several else 0 if control.index == last else last
    else:
        control.value = not control.value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    shell: Any = InteractiveShell.instance()
    for name in parser.parse_args().games:
        cells = [cell.source for cell in read(name).cells if cell.cell_type == "code"]
        start = process_time()
        with redirect_stdout(io.StringIO()):
            results = [shell.run_cell(cell) for cell in cells]
        whole, times = process_time() - start, []
        for result in results:
            result.raise_error()
            if isinstance(result.result, Explored):
                for control in result.result.controls.values():
                    start = process_time()
                    move(control)
                    times.append(process_time() - start)
        print(f"{name}: {whole:.0f} s; controls {min(times):.2f} to {max(times):.2f} s", flush=True)


if __name__ == "__main__":
    main()
