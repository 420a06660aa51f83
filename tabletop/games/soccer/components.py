"""What is in the box: the player cards and every move, built once and shared."""

from typing import Any, Final

from ...engine.pieces import Card, Effect, Fixed, Move, Row, Rows, copies
from ...support.errors import TabletopError
from .sheets import CARDS, SKILLS, ZONES, zones_of

# Zones are counted from a side's own goal, so one side's attack is the other's defence.
DEFENCE: Final = 0
MIDFIELD: Final = 1
ATTACK: Final = 2

PASS: Final = "pass"
LONG_PASS: Final = "long-pass"
SHOOT: Final = "shoot"
LONG_SHOT: Final = "long-shot"
DEFEND: Final = "defend"

# What a contested action can come to: its success, then its failure.
RESULTS: Final[dict[str, tuple[str, ...]]] = {
    SHOOT: ("goal", "save"),
    LONG_SHOT: ("goal", "save"),
    LONG_PASS: ("complete", "intercepted"),
    DEFEND: ("ball won", "held off"),
}

CLUBS: Final = ("Blue City", "Red Athletic")
TEAMS: Final = ("Blues", "Reds")  # as a commentator calls them
WAIT: Final = Move("decline", "Do nothing", key="wait")
NO_REACTION: Final = Move("decline", "Do not react", key="no-reaction")


class PlayerCard(Card):
    """A keeper or a field player. `skill` is its long pass, long shots or shot power."""

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        super().__init__(number, row, effects)
        name, marked = self.name, zones_of(row)
        self.fits: list[bool] = [zone in marked for zone in ZONES]
        self.zones: list[int] = [at for at, fits in enumerate(self.fits) if fits]
        self.keeper: bool = self.kind == "keeper"
        self.forward: bool = self.kind in ("midfielder", "striker")  # the match needs one to go on
        self.defence: int = row["defence"]
        self.skill: int = row[SKILLS[self.kind]]
        self.skill_name: str = SKILLS[self.kind].replace("_", " ")
        self.text = f"Defence {self.defence}, {self.skill_name} {self.skill}."

        self.passes: list[Move] = [  # by the zone that the ball goes to
            Move(PASS, f"Pass to {to} with {name}", card=self, target=at, key=f"pass:{name}:{to}")
            for at, to in enumerate(ZONES)
        ]
        self.long_pass = Move(LONG_PASS, f"Long pass with {name}", card=self)
        self.shots: list[Move | None] = [None, None, None]  # by the zone that the ball is in
        if self.kind == "striker":
            self.shots[ATTACK] = Move(SHOOT, f"Shoot with {name}", card=self)
        elif self.kind == "midfielder":
            long_shot = Move(LONG_SHOT, f"Long shot with {name}", card=self)
            self.shots[MIDFIELD] = self.shots[ATTACK] = long_shot
        self.defend = Move(DEFEND, f"Defend with {name}", card=self)
        self.react = Move("react", f"React with {name}", card=self)
        self.receive = Move("receive", f"Play the ball to {name}", card=self)
        self.buy = Move("draft", f"Take {name} only", card=self, data=1, key=f"take:{name}")

    def face(self) -> Row:
        return {
            "name": self.name,
            "kind": self.kind,
            "zones": [ZONES[zone] for zone in self.zones],
            "defence": self.defence,
            "skill": self.skill,
            "skill_name": self.skill_name,
            "star": bool(self.row["star"]),
            "text": self.text,
            "source": self.row["source"],
        }


def strength(action: Move) -> int:
    """The number that a contested action adds its die to."""
    card: PlayerCard = action.card
    return card.defence if action.kind == DEFEND else card.skill


# A draft move's data is how many cards it takes.
TAKE_BOTH: Final = Move("draft", "Take both", data=2, key="take-both")
TAKE_NEITHER: Final = Move("draft", "Take neither", data=0, key="take-neither")


class Components(Fixed):
    def __init__(self, options: dict[str, Any], sheets: dict[str, Rows]) -> None:
        self.field_players: int = options["field_players"]
        self.cards: list[PlayerCard] = CARDS.cards(sheets["cards"], sheets, PlayerCard)
        self.keepers: list[PlayerCard] = copies(self.cards, "keeper")
        self.outfield: list[PlayerCard] = [card for card in copies(self.cards) if not card.keeper]
        self.has_twins: bool = any(card.count > 1 for card in self.cards)
        if len(self.keepers) < 2:
            raise TabletopError(
                f"The deck is too small: two teams need 2 keepers, and it has {len(self.keepers)}."
            )
        if len(self.outfield) < 2 * self.field_players:
            raise TabletopError(
                f"The deck is too small: two teams need {2 * self.field_players} field players, "
                f"and it has {len(self.outfield)}. Add cards, or lower “Field players in a team”."
            )
