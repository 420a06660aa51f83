"""Play tabletop games, find their exact odds and playtest them, from one piece of rules code."""

from lazy_loader import attach_stub

# The names are in __init__.pyi. Each loads when it is first asked for, so that a page imports
# only what it uses.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
