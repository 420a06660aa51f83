from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.pieces import Move, Row
from tabletop.games.soccer.components import (
    ATTACK,
    DEFEND,
    LONG_PASS,
    PASS,
    TEAMS,
    PlayerCard,
    strength,
)
from tabletop.games.soccer.duel import ROLLS, winning_rolls
from tabletop.games.soccer.game import Soccer
from tabletop.games.soccer.rules import IDLE_TURNS, Fixture
from tabletop.sessions.views import MatchLike, SeatView
from tabletop.support.charts import ChartSpec, chart
from tabletop.support.words import listed

from ...kit.frames import Panel
from ...table.board import Board
from .charts import expected_goals, match_timeline, team_strength
from .explorer import Explorer

# For each kind of decision: its prompt, and a tip for the first time.
DECISIONS = {
    "draft": (
        "take both, one or neither",
        "Whatever you leave goes to the other team, and each team has only so many places. Click a "
        "card to take just that one. High numbers are good, and you need players for all three "
        "zones.",
    ),
    "ball": (
        "pass or shoot",
        "You have the ball, and only players for its zone can use it. A pass always works, but "
        "needs a new card to receive it. A card is gone once another covers it, and the match ends "
        "when you have the ball with no midfielder or striker left.",
    ),
    "defend": (
        "go for the ball, or stand off",
        "They have the ball. To win it, your defence plus a die must beat theirs. The player on "
        "top of your pile can try again each turn for nothing, but a new card is one fewer for "
        "later.",
    ),
    "second action": (
        "you won the ball, so act again",
        "Winning the ball gives the same player a second action at once.",
    ),
    "reaction": (
        "react, or let it happen",
        "Pick a player to react. You each roll a die and add a number, and a tie goes to you. If "
        "you do not react, their action simply succeeds.",
    ),
    "receive": (
        "pick who receives the ball",
        "The receiver may have to hold off a tackle before your next turn, so defence matters as "
        "well as shooting.",
    ),
}


def decision(view: Row) -> str:
    if view["phase"] != "action":
        return str(view["phase"])
    return "ball" if view["possession"] == view["to_move"] else "defend"


@chart
def story_so_far(match: MatchLike) -> ChartSpec:
    """The two teams while they are drafted, and then the match."""
    drafting = match.view(None)["phase"] == "draft"
    return (team_strength if drafting else match_timeline).chart(match)


SOLVED = "Five minutes against perfect play"


class SoccerBoard(Board):
    game: Soccer
    script = Path(__file__).with_suffix(".js")
    charts = (story_so_far, expected_goals)
    blurb = "Draft eleven players, then make them last a match. Pass it, hoof it or have a go."
    minutes = 10
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "Five-a-side": {"field_players": 4},
        SOLVED: {"field_players": 3},
    }
    opponents: ClassVar[dict[str, str]] = {SOLVED: "perfect"}

    def prompt(self, view: Row) -> str:
        if view["action"] and view["action"]["kind"] not in (DEFEND, LONG_PASS):
            return "send your keeper for the shot"
        return DECISIONS[decision(view)][0]

    def guide(self, view: Row) -> str:
        return DECISIONS[decision(view)][1]

    def aliases(self, seat: int) -> list[str]:
        return [TEAMS[seat]]

    def in_words(self, view: Row) -> dict[str, list[str]]:
        def player(face: Row) -> str:
            zones = listed(face["zones"])
            return f"{face['name']}, {face['kind']}, plays in {zones}. {face['text']}"

        names, side = view["names"], view["possession"]
        match = [f"{self.score_line(view)}."]
        if view["phase"] != "draft":
            match.append(f"{names[side]} has the ball, in their {view['zones'][side]}.")
        told = {"The match": match, "On offer": list(map(player, view["offer"]))}
        for name, team, pile in zip(names, view["teams"], view["piles"], strict=True):
            told[name] = [f"In play: {player(face)}" for face in pile[-1:]]
            told[name] += map(player, team)
        return told

    def faces(self) -> dict[str, Row]:
        return {card.name: card.face() for card in self.game.box.cards}

    def describe(self, seen: SeatView, move: Move) -> Row:
        state = cast(Fixture, seen.state)
        notes = [_about(state, move)]
        card, top = move.card, state.top(state.seat)
        playing = move.kind != "draft" and card is not None and not card.keeper
        if playing and top is not None and (card is not top or move.kind == "receive"):
            notes.append(f"It covers {top} for good.")
        return {"note": " ".join(filter(None, notes))}

    def explorer(self) -> Panel:
        return Explorer()


def _about(state: Fixture, move: Move) -> str:
    rivals = state.name(1 - state.seat)
    if move.kind == "draft":
        left = " and ".join(card.name for card in state.draft.split(move)[1])
        return f"{rivals} gets {left or 'nothing from this pair'}."
    if move.kind == PASS:
        names = [c.name for c in state.receivers(state.seat, move.target) if c is not move.card]
        return f"It always works. Who can receive it: {', '.join(names) or move.card}."
    if move.kind == "receive":
        return _about_receiver(state, move.card)
    if move.kind == "react":
        return _duel(state.action, move.card)
    if move.kind != "decline":
        after = state.copy()
        after.action = move
        if not after.reactors():
            return f"{rivals} has nobody who can react."
        return _duel(move, after.best_reactor())
    if state.phase == "reaction":
        return "Their action succeeds with no roll, and you keep your cards."
    if state.phase == "action" and state.idle == IDLE_TURNS - 1:
        return "This ends the match: nobody will have acted for two rounds."
    return "The turn passes. Two rounds in which nobody acts end the match."


def _duel(action: Move, reactor: PlayerCard) -> str:
    return (
        f"{action.card}'s {strength(action)} plus a die must beat "
        f"{reactor}'s {reactor.defence} plus a die."
    )


def _about_receiver(state: Fixture, card: PlayerCard) -> str:
    rivals, zone = 1 - state.seat, state.zone(state.seat)
    tackles = [rival.defence for rival in state.available(rivals) if not rival.keeper]
    text = "Nobody can tackle here."
    if tackles:
        held = ROLLS - winning_rolls(max(tackles) - card.defence)
        text = f"Holds off their best tackler on {held} rolls in {ROLLS}."
    if card.shots[zone]:
        scored = winning_rolls(card.skill - state.keeper(rivals).defence)
        text += (
            f" Scores with a {'shot' if zone == ATTACK else 'long shot'} on {scored} in {ROLLS}."
        )
    return text
