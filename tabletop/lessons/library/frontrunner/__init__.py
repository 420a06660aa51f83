"""Who is really ahead, and is going first an advantage? Linked events, and a test by simulation."""

from .scene import WhoIsAhead

LESSON = WhoIsAhead
