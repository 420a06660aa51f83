"""How long a PDF of many cards with art takes, and its peak memory with the browser's.

python -m benchmarks.printing [CARDS ...] [--form jpg|png]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image

ART = (1200, 900)
LOOK = "setting,value\ncolour,faction\ncorner,cost\nart,art\n"


def make(folder, cards, form):
    """Every card has a picture of its own, with about a painting's detail."""
    coarse = Image.merge("RGB", [Image.effect_noise((150, 112), 60) for _ in range(3)])
    painting = coarse.resize(ART, Image.Resampling.BICUBIC)
    rows = ["name,count,faction,cost,attack,health,art,text"]
    for n in range(cards):
        painting.paste((n % 256, n // 256 * 30, 90), (100, 100, 300, 300))
        painting.save(folder / f"{n}.{form}", compress_level=1)
        text = "Draw a card and **gain** 2 gold. " * (1 + n % 5)
        rows.append(f"Card {n},1,F{n % 5},{n % 7},+{n % 4},{n % 9},{n}.{form},{text}")
    (folder / "cards.csv").write_text("\n".join(rows))
    (folder / "look.csv").write_text(LOOK)


def memory(process):
    """Shared pages count once, where the system can tell."""
    total = 0
    with suppress(psutil.Error):
        for one in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                info = one.memory_full_info()
                total += getattr(info, "pss", info.rss)
    return total


def measure(folder):
    command = [sys.executable, "-m", "tabletop", "print", folder / "cards.csv"]
    command += ["--look", folder / "look.csv", "--out", folder / "cards.pdf"]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, memory(process))
        time.sleep(0.2)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=int, nargs="*", default=[500, 2000])
    parser.add_argument("--form", choices=["jpg", "png"], default="jpg")
    args = parser.parse_args()
    for cards in args.cards:
        with tempfile.TemporaryDirectory() as name:
            make(Path(name), cards, args.form)
            seconds, peak = measure(Path(name))
            size = Path(name, "cards.pdf").stat().st_size
        print(f"{cards} cards: {seconds:.1f} s, {peak / 1e6:.0f} MB, a PDF of {size / 1e6:.0f} MB")
