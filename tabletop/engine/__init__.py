"""The engine: chance, moves, matches, exact odds and saves. Standard library only."""
