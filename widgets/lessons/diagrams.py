"""Lays out a grid or a tree, for the page and for paper alike. Neither says which parts count."""

from tabletop.engine.pieces import Row
from tabletop.lessons.pictures import Grid, Tree

WIDTH = 380
END_WIDTH = 84
LABEL_WIDTH = 58
ROW_HEIGHT = 50


def lay_out(diagram: Grid | Tree) -> Row:
    return _grid(diagram) if isinstance(diagram, Grid) else _tree(diagram)


def kind_of(diagram: Grid | Tree) -> str:
    return "grid" if isinstance(diagram, Grid) else "tree"


def _grid(grid: Grid) -> Row:
    cells = [
        [{"key": key, "label": grid.label(*at)} for key, at in row.items()] for row in grid.cells()
    ]
    return {"rows": grid.rows, "columns": grid.columns, "cells": cells, "faces": grid.faces}


def _tree(tree: Tree) -> Row:
    paths, walk = tree.paths(), list(tree.walk())
    level = (WIDTH - END_WIDTH - 4) / max(2, *[len(path.key) for path in paths])
    heights = {path.key: ROW_HEIGHT * (at + 0.5) for at, path in enumerate(paths)}
    for key in [*[path.key for path in reversed(walk)], ""]:
        below = [y for other, y in heights.items() if other and other[:-1] == key]
        heights.setdefault(key, sum(below) / max(1, len(below)))
    branches = []
    for path in walk:
        x1, x2 = level * (len(path.key) - 1) + 2, level * len(path.key) - LABEL_WIDTH
        y1, y2 = heights[path.key[:-1]], heights[path.key]
        branches.append(
            {
                "key": path.key,
                "label": path.branches[-1].label,
                "x1": x1,
                "y1": y1,
                "x2": x2,
                "y2": y2,
            }
            | {"chance": tree.written(path.branches[-1]), "chance_x": (x1 + x2) / 2 + 4}
            | {"chance_y": (y1 + y2) / 2 + (-8 if y2 < y1 else 17)}
        )
    ends = [
        {"key": path.key, "x": WIDTH - END_WIDTH - 2, "y": heights[path.key], "width": END_WIDTH}
        | {"lead": level * len(path.key), "chance": str(path.chance())}
        | {"words": ", ".join(f"{step.label} ({tree.written(step)})" for step in path.branches)}
        for path in paths
    ]
    return {"width": WIDTH, "height": ROW_HEIGHT * len(paths), "branches": branches, "ends": ends}
