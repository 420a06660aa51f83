"""Keeps the notebooks' saved outputs, and the numbers in their prose, true to the code."""
