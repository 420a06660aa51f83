"""Shoot from here, or play for a better chance? Sample spaces, the grid and tree diagrams."""

from .scene import ShootOrPass

LESSON = ShootOrPass
