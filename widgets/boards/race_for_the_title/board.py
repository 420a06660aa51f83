from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.pieces import Move, Row
from tabletop.games.race_for_the_title.club import KNOCKS, Club
from tabletop.games.race_for_the_title.components import SeasonCard
from tabletop.games.race_for_the_title.matchday import RESULTS, expected_points, match_odds
from tabletop.games.race_for_the_title.position import CLUB
from tabletop.games.race_for_the_title.rules import Season
from tabletop.games.race_for_the_title.sheets import CLUBS
from tabletop.games.race_for_the_title.views import averages, working
from tabletop.sessions.views import SeatView

from ...kit.blocks import odds_rows
from ...kit.frames import Panel
from ...table.board import Board
from .charts import deck_growth, kits, league_race
from .explorer import Explorer

SCRAPPING = "A scrapped card is gone for good, so your better cards come round more often."
WEAKENING = "It lasts until that club draws a new Line-Up, so it blunts their next attack too."
# For each phase: its prompt, and a tip for the first time.
PHASES = {
    "club": (
        "pick a club",
        "Any club will do. Players in its kit are worth 1 more to you than to anyone else.",
    ),
    "match": (
        "play a match",
        "Your five cards are on the pitch. Use any purple action cards first, then play a rival: "
        "your attack and a die against their defence and a die. Win or lose, you get gate money.",
    ),
    "spend": (
        "buy, then end the turn",
        "Click any outlined card in the Marketplace below: its price is in the gold coin. It joins "
        "your deck for later turns. Money that you do not spend is lost.",
    ),
    "keep": ("keep one of two", "The other is scrapped."),
    "scrap": ("scrap from the Line-Up", SCRAPPING),
    "release": ("scrap a resting card", SCRAPPING),
    "sign": ("sign a player, free", "The player joins your deck, like any that you buy."),
    "yellow": ("book a rival player", WEAKENING),
    "injury": ("injure a rival player", WEAKENING),
    "red": ("send off a rival player", WEAKENING),
}
SCORES = ("attack", "defence", "income")


class SeasonBoard(Board):
    script = Path(__file__).with_suffix(".js")
    charts = (league_race, deck_growth)
    blurb = "Start with a youth team and a pile of programmes. Buy a squad that wins the league."
    minutes = 25
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "Short season": {"target": 20},
        "Solo against Dynamo": {"players": 1},
    }

    def goal(self) -> str:
        return f"Buy a better squad, and be first to {self.game.options['target']} league points."

    def options(self) -> list[str]:
        """The turn limit is for simulations, and only puzzles a player."""
        return [key for key in super().options() if key != "max_turns"]

    def prompt(self, view: Row) -> str:
        line_up = view["clubs"][view["to_move"]]["line_up"]
        if view["phase"] == "match" and any(card["kind"] == "action" for card in line_up):
            return "use actions, then play"
        return PHASES[view["phase"]][0]

    def guide(self, view: Row) -> str:
        return PHASES[view["phase"]][1]

    def colours(self, view: Row) -> list[int]:
        return kits(view)

    def aliases(self, seat: int) -> list[str]:
        return [f"Manager {seat + 1}"]

    def in_words(self, view: Row) -> dict[str, list[str]]:
        told = {"The league": [f"{self.score_line(view)}. The title takes {view['target']}."]}
        if view["phase"] == "spend":
            told["The league"].append(f"Money to spend: {view['money']}.")
        for name, club in zip(view["names"], view["clubs"], strict=True):
            fixtures = [face for face in (club["stadium"], club["formation"]) if face]
            told[name] = [
                f"Attack {club['attack']}, defence {club['defence']}, income {club['income']}.",
                *map(_card, club["line_up"] + fixtures),
            ]
        told["The Marketplace"] = [
            f"For {face['cost']}: {_card(face)}"
            for row in view["market"]
            for face in row["cards"]
            if face
        ]
        return told

    def notes(self, seen: SeatView) -> Row:
        state = cast(Season, seen.state)
        if state.phase == CLUB:
            return {"squads": {name: _squad(state, name) for name in CLUBS}}
        home = state.clubs[state.active if seen.seat is None else seen.seat]
        return {
            "fixtures": [_fixture(home, away) for away in state.clubs if away is not home],
            "incidents": _incidents(seen),
            "bench": {card.name: card.face() for card in sorted(home.bench, key=str)},
        }

    def describe(self, seen: SeatView, move: Move) -> Row:
        return {"note": _about(cast(Season, seen.state), move).replace(" -", " −")}

    def explorer(self) -> Panel:
        return Explorer()


def _card(face: Row) -> str:
    numbers = {key: face.get(f"{key}_now", face[key]) for key in SCORES}
    about = [face["name"], f"{face['club']} {face['position'] or face['kind']}".strip()]
    about += [f"{key} {number}" for key, number in numbers.items() if number]
    return f"{', '.join([*about, *face.get('knocks', ())])}. {face['text']}".strip()


def _incidents(seen: SeatView) -> list[Row]:
    """Each club's latest incident to take effect, the most recent last."""
    latest: dict[int, Row] = {}
    for entry in seen.events("effect"):
        latest.pop(entry["seat"], None)
        latest[entry["seat"]] = entry["card"] | {"seat": entry["seat"]}
    return list(latest.values())


def _squad(state: Season, name: str) -> Row:
    players = [card for card in state.box.piles[0] if card.row["club"] == name]
    star = max(players, key=lambda card: card.attack + card.defence, default=None)
    return {
        "star": star and star.name,
        "attack": sum(card.attack for card in players),
        "defence": sum(card.defence for card in players),
    }


def _fixture(home: Club, away: Club) -> Row:
    margin = home.attack() - away.defence()
    odds = odds_rows(dict(zip(RESULTS, match_odds(margin), strict=True)))
    return {"seat": away.seat, "odds": odds, "points": float(expected_points(margin))}


def _about(state: Season, move: Move) -> str:
    club, card = state.clubs[state.seat], move.card
    if move.kind == "club":
        return f"Each {CLUBS[move.target]} player that you buy gets +1 attack and +1 defence."
    if move.kind == "match":
        return _about_match(state, club, state.clubs[move.target])
    if move.kind == "action":
        return str(card.text)
    if move.kind == "weaken":
        rival = state.clubs[move.target]
        at = rival.strongest(card)
        now, after = rival.scores_at(at), rival.scores_at(at, KNOCKS[state.phase])
        return f"Attack {now[0]} becomes {after[0]}, and defence {now[1]} becomes {after[1]}."
    if move.kind == "keep":
        return f"The other {card.kind} is scrapped."
    if card is not None:
        return _about_deck(club, card, gained=move.kind in ("buy", "sign"))
    if move.kind == "no-match":
        return f"No points and no gate receipts. You can spend {max(0, club.income())}."
    if move.kind == "end" and state.phase == "match":
        return "Draw five new cards, without playing a match or buying anything."
    if move.kind == "end":
        return "Draw five new cards." + f" Your unspent {state.money} is lost." * bool(state.money)
    return "Nothing changes."


def _about_match(state: Season, home: Club, away: Club) -> str:
    margin = home.attack() - away.defence()
    ours, theirs = float(expected_points(margin)), float(expected_points(-margin))
    unused = any(card.is_action for card in home.line_up)
    parts = " + ".join(f"{line['n']} {line['from']}" for line in working(away, defending=True))
    shown = f" ({parts})" if parts and len(state.clubs) > 2 else ""  # else it is on the board
    return (
        f"Attack {home.attack()} against defence {away.defence()}{shown}: on average {ours:.2f} "
        f"points for you and {theirs:.2f} for them. "
        f"Gate receipts: {state.gate_receipts(home, away)}."
    ) + " Use your actions first, or lose them." * unused


def _about_deck(club: Club, card: SeasonCard, gained: bool) -> str:
    """What one card more, or one fewer, does to an average Line-Up."""
    if card.is_fixture:
        old = club.installed(card.kind)
        return "Once drawn, it stays in play" + (f" in place of {old}." if old else " for good.")
    after = club.copy()
    if gained:
        after.gain(card)
    else:
        piles = (after.line_up, after.changing_room)
        next(pile for pile in piles if card in pile).remove(card)
    old_scores, new_scores = averages(club), averages(after)
    changes = [f"{key} {old_scores[key]:.1f} → {new_scores[key]:.1f}" for key in SCORES]
    return f"{card.text} Your average Line-Up: {', '.join(changes)}.".strip()
