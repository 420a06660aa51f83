"""What a teacher chooses before pairing a class."""

from tabletop.engine.game import Game
from tabletop.games import load, names
from tabletop.hosting.visitor import Visitor
from tabletop.sessions.record import CLOCKS, clock_label
from tabletop.sessions.rooms.pairing import Pairings

from ..kit import blocks as b
from ..kit.frames import Block
from ..table.board import USUAL_LENGTH, board_for
from ..table.themes import LASTING, themed


class PairingForm:
    def __init__(self, pairings: Pairings, visitor: Visitor) -> None:
        self.pairings, self.visitor = pairings, visitor
        games = [themed(load(name), LASTING) for name in names()]
        self.games: dict[str, Game] = {
            game.name: game for game in sorted(games, key=lambda game: board_for(game).minutes)
        }
        self.name = next(iter(self.games))
        self.players, self.preset, self.hints, self.clock = 2, USUAL_LENGTH, False, 0
        self.made = 0

    def _reset(self) -> None:
        self.players, self.preset = 2, USUAL_LENGTH

    def _presets(self) -> dict[str, dict[str, object]]:
        return board_for(self.games[self.name]).lengths()

    def _pair(self) -> None:
        game = self.games[self.name].variant(
            **self._presets()[self.preset] | {"players": self.players}
        )
        self.pairings.start(game, self.visitor.name, f"{self.name}.ipynb", self.hints, self.clock)
        self.made += 1

    def block(self) -> Block:
        titles = {name: game.heading() for name, game in self.games.items()}
        counts = [count for count in self.games[self.name].player_counts if count > 1]
        presets = list(self._presets())
        return b.stack(
            b.heading("Pair a class", 2),
            b.text(
                "Every pupil with a page open is taken to a table at once. Their lesson work is "
                "kept. Latecomers use the code that appears below."
            ),
            b.row(
                b.choice("Game", self, "name", titles, self._reset),
                b.choice("At each table", self, "players", counts) if len(counts) > 1 else None,
                b.choice("Length", self, "preset", presets) if len(presets) > 1 else None,
                b.choice("Time for each move", self, "clock", {s: clock_label(s) for s in CLOCKS}),
                b.switch("Hints", self, "hints"),
                b.button("Pair the class", self._pair, primary=True, of=self.made),
            ),
            boxed=True,
        )
