"""Compiles the given files in place. hatch_build.py runs it in a copy of the source."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

FLAGS = ["--ignore-missing-imports", "--follow-imports=silent"]
END_OF_RUNTIME = b'#include "__native'  # in the C that mypyc writes


def main(sources: list[str]) -> None:
    modules = mypycify(
        FLAGS + sources, opt_level="2", debug_level="0", group_name="tabletop._compiled"
    )
    quick = Path(__file__).with_name("quick_lists.h").read_bytes()
    for c_file in Path("build").rglob("__native*.c"):
        c_file.write_bytes(c_file.read_bytes().replace(END_OF_RUNTIME, quick + END_OF_RUNTIME, 1))
    setup(name="compiled", packages=[], ext_modules=modules, script_args=["-q", "build_ext", "-i"])


if __name__ == "__main__":
    main(sys.argv[1:])
