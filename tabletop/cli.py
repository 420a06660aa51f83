"""The `tabletop` command, under the name that programs know it by."""

from .apps.cli import main

__all__ = ["main"]
