"""All that is drawn. Each game's charts are in `widgets.boards.<game>`."""

from .chart import Chart
from .exploring import explore
from .kit.plots import plot
from .kit.show import show
from .simulator import Simulator
from .start import StartPage
from .table.board import Board
from .table.pen import Pen
from .table_page import Table

__all__ = ["Board", "Chart", "Pen", "Simulator", "StartPage", "Table", "explore", "plot", "show"]
