import re
from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.chance import scripted
from tabletop.engine.pieces import Move, Row
from tabletop.games.frontrunner.components import ElectionCard
from tabletop.games.frontrunner.game import Frontrunner
from tabletop.games.frontrunner.rules import Election
from tabletop.sessions.views import SeatView
from tabletop.support.words import counted, percent

from ...kit import blocks as b
from ...kit.frames import Blocks, Panel
from ...table.board import Board
from ...table.spoken import cards
from .charts import electoral_votes, state_swings
from .explorer import Explorer

PROMPTS = {
    "play": "play a card",
    "discard": "discard a card",
    "campaign": "pick a state to campaign in",
    "running-mate": "pick a running mate",
}
TIPS = {
    "play": "Each line is a state, and whoever has its marker on their half gets all its votes. "
    "Point at a card, or tap it once, to see which markers it would move. Plus means towards you.",
    "discard": "Now throw one card away, face down. It does nothing, so pick your weakest.",
    "campaign": "Last, click a state. A die moves its marker 1, 2 or 3 squares your way. The "
    "fraction is your exact chance of flipping it. Big states near the middle pay best.",
    "running-mate": "It is the convention. Pick a running mate: some help at once, and some all "
    "the way to election day.",
}


class FrontrunnerBoard(Board):
    script = Path(__file__).with_suffix(".js")
    charts = (electoral_votes, state_swings)
    blurb = "Run for president. Play your cards, work the swing states and survive the news."
    minutes = 10
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "Short campaign": {"strategy_cards": 20, "events": 3}
    }

    game: Frontrunner

    def options(self) -> list[str]:
        return [key for key in super().options() if key != "blanks_to"]  # it is with the blanks

    def about_blanks(self, options: Row, players: int, written: int) -> Blocks:
        box = self.game.box
        deck = len(box.strategy) - len(box.own_strategy) + max(1, written)
        dealt = players * box.hand_size + box.strategy_cards
        ways = {0: "No: shuffle them in"}
        for seat in range(players):
            ways[seat + 1] = f"Yes: {box.parties[seat % 2]}{' PAC' * (seat > 1)} starts with them"
        return [
            b.text(f"The states in play are {', '.join(box.codes)}.", "quiet"),
            b.text(
                f"Not every card is used. Shuffled into a pile like this game's, a strategy card "
                f"reaches someone's hand in {percent(min(1, dealt / deck))} of games. If you make "
                f"sure "
                "of yours, your events also come before any other.",
                "quiet",
            ),
            b.row(b.choice("Make sure of your cards", options, "blanks_to", ways)),
        ]

    def out_of_play(self, effect: str) -> str:
        codes = self.game.box.codes
        for state in self.game.sheets["states"]:
            named = rf"(^|;)\s*({re.escape(state['name'])}|{re.escape(state['code'])})\s*[-+−\d]"
            if state["code"] not in codes and re.search(named, effect, re.IGNORECASE):
                return (
                    f"{state['name']} is not in play: it is a safe state, which no card can move. "
                    f"Choose from {', '.join(codes)}."
                )
        return ""

    def prompt(self, view: Row) -> str:
        left = {"campaign": view["campaigns_left"], "discard": view["discards_left"]}
        more = left.get(view["phase"], 1)
        return PROMPTS[view["phase"]] + (f" ({more} to go)" if more > 1 else "")

    def guide(self, view: Row) -> str:
        return TIPS[view["phase"]]

    def in_words(self, view: Row) -> dict[str, list[str]]:
        votes = zip(view["parties"], view["scores"], strict=False)
        told = {
            "The election": [
                f"{', '.join(f'{party} {score}' for party, score in votes)}. "
                f"It takes {view['to_win']} votes to win.",
                f"Turns left: {view['turns_left']}. Events to come: {view['events_in_pile']}.",
            ],
            "Your hand": cards(view["hand"]),
            "Running mates": cards(view["offer"] or view["running_mates"]),
        }
        for at, party in enumerate(view["parties"]):
            held = [state for state in view["states"] if state["holder"] == at]
            told[f"The {party} holds"] = [
                f"{state['name']}, {state['votes']} votes, by {counted(state['square'], 'square')}."
                for state in sorted(held, key=lambda state: state["square"])
            ]
        return told

    def notes(self, seen: SeatView) -> Row:
        state = cast(Election, seen.state)
        held = [] if seen.seat is None else state.hands[seen.seat] + state.offers[seen.seat % 2]
        return self._map(held, (seen.seat or 0) % 2)

    def faces(self) -> dict[str, Row]:
        return {card.name: self.game.box.face(card) for card in self.game.box.cards}

    def print_notes(self) -> Row:
        """A card has a map only if it touches the same states for either party."""
        blue, red = (self._map(self.game.box.cards, party) for party in (0, 1))
        touches = {name: at for name, at in blue["touches"].items() if at == red["touches"][name]}
        return blue | {"touches": touches, "states": self.game.sheets["board"]}

    def _map(self, held: list[ElectionCard], party: int) -> Row:
        """The states' tiles, and those that each of some cards touches."""
        tiles = [
            {key: row[key] for key in ("code", "name", "votes", "row", "column")}
            | {"holder": int(row["side"] == "Republican")}
            for row in self.game.sheets["states"]
        ]
        touches = {
            card.name: sorted(
                {at for shifts in (*card.shifts[party], *card.lasting.values()) for at, _ in shifts}
            )
            for card in held
        }
        return {"tiles": tiles, "touches": touches}

    def describe(self, seen: SeatView, move: Move) -> Row:
        """`lands`: the markers after each way that the die can fall, by playing it on a copy."""
        state = cast(Election, seen.state)
        if move.kind == "discard":
            return {"note": "It goes face down, and has no effect."}
        faces = (1, 2, 3) if move.kind == "campaign" else (1, 4) if move.card.rolls else (1,)
        party, lands, gains = state.seat % 2, [], []
        for face in faces:
            after = state.copy()
            if move.kind == "campaign":
                after.campaign(move.target, scripted([face]))
            elif move.kind == "play":
                after.play(move.card, scripted([face]))
            else:
                after.shift(move.card.shifts[party][0])
            moved = enumerate(zip(state.markers, after.markers, strict=True))
            lands.append({at: new for at, (old, new) in moved if old != new})
            gains.append(after.scores()[party] - state.scores()[party])
        votes = " or ".join(f"{gain:+}" if gain else "0" for gain in sorted(set(gains)))
        note = f"Your electoral votes: {votes}." if any(gains) else "No state changes sides yet."
        gain = f"{votes} votes".replace("-", "−") if any(gains) else ""
        return {"lands": lands, "gain": gain, "note": note.replace("-", "−")}

    def explorer(self) -> Panel:
        return Explorer(self.game)
