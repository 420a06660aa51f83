from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.pieces import Move, Row, Rows
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.game import BeerRace
from tabletop.games.beer_race.narration import face
from tabletop.games.beer_race.rules import Race
from tabletop.sessions.views import SeatView

from ...kit.frames import Panel
from ...table.board import Board, OpenPass
from ...table.spoken import cards, spoken
from . import advice
from .charts import level_curves, score_by_source, score_sheet, vp_race
from .explorer import Explorer

PROMPTS = {
    t.CHARACTER: "pick a character",
    t.DRAFT: "keep a card",
    t.START: "pick where to start",
    t.ACT: "choose what to do",
    t.WINDOW: "play a card, or pass",
    t.ABOARD: "taste aboard?",
    t.PARTNER: "pick a rival to exchange with",
    t.SWAP: "make the Exchange",
}
TIPS = {
    t.CHARACTER: "Keep one of these two. Each has a strength, a weakness and two ways to score at "
    "the end. Point at one, or tap it once, to see its places. The events are above the map.",
    t.DRAFT: "Keep the card that you like best, and the rest go to the next player. Green cards "
    "help you and red ones hinder a rival.",
    t.START: "Click any free brewery to start there. You score it at once. Remember that the race "
    "ends in Brussels.",
    t.ACT: "Everything costs time units (TU), and you go on until your disc is ahead on the time "
    "track. Click a ringed place on the map, then a way to get there. A new brewery scores the "
    "number on it, and there you can taste and buy.",
    t.WINDOW: "A card can be played only at the moment that it affects, and this is one. A card "
    "that you never play is worth 1 VP.",
    t.ABOARD: "Tasting from your backpack takes no time aboard, but it raises your alcohol level.",
    t.PARTNER: "You must exchange with one rival here. You both move up the Exchange Track.",
    t.SWAP: "You must swap 1 to 3 beers, and you choose both sides of the deal. A set of all four "
    "sorts in your backpack scores extra.",
}
# The first paragraph of the rules names the published game, which the school theme must not.
SCHOOL_PREFACE = (
    "A race round Belgium for two to four players: an unofficial version, for schools, of a board "
    "game by Michaël Boutriaux, published by BYR Games."
)


class RaceBoard(Board):
    script = Path(__file__).with_suffix(".js")
    charts = (vp_race, level_curves, score_by_source)
    blurb = "Tour Belgium by bike, train and thumb, hinder your rivals, and get home in time."
    minutes = 30
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "Short and simple": {
            "short": True,
            "confrontation": False,
            "events": False,
            "characters": False,
        },
        "Chocolate theme": {"theme": "chocolate"},
    }
    game: BeerRace

    def goal(self) -> str:
        return self.game.box.say(self.game.goal)

    def options(self) -> list[str]:
        """A page in the school theme neither names the other theme nor leads to it."""
        school = self.game.box.theme == "chocolate"
        return [key for key in super().options() if not (school and key == "theme")]

    def prompt(self, view: Row) -> str:
        more = view["picks_left"]
        return PROMPTS[view["phase"]] + (f" ({more} to go)" if more > 1 else "")

    def guide(self, view: Row) -> str:
        return self.game.box.say(TIPS[view["phase"]])

    def score_line(self, view: Row) -> str:
        line, seat = super().score_line(view), view["seat"]
        if seat is None or view["over"]:
            return line
        left = view["days"][view["day"] - 1] - view["racers"][seat]["time"]
        return f"{line} · {left} TU left on day {view['day']}"

    def in_words(self, view: Row) -> dict[str, list[str]]:
        day, box = view["day"], self.game.box
        length = view["days"][day - 1]
        told = {
            "The day": [
                f"Day {day} of {len(view['days'])}.",
                *cards(view["events"][day - 1 : day]),
            ],
            "Your cards": cards(view["hand"]),
            "To choose from": cards(view["packet"] + view["offer"]),
            "Objectives": [
                f"{face['name']}, for {face['points']} VP. {face['text']}"
                for face in view["objectives"]
            ],
        }
        for name, score, racer in zip(view["names"], view["scores"], view["racers"], strict=True):
            pack = dict(zip(box.sorts, map(racer["backpack"].get, t.SORTS), strict=True))
            told[name] = [
                f"{score} VP. At {racer['place']}, with {length - racer['time']} TU left today.",
                f"{box.say('Alcohol level')} {racer['level']}. Backpack: {spoken(pack)}.",
                f"Visited: {spoken(racer['visited'])}.",
                *cards(filter(None, [racer["character"], *racer["in_force"]])),
            ]
        return told

    def skippable(self, view: Row) -> tuple[object, str] | None:
        if view["phase"] != t.WINDOW:
            return None
        return view["turns"], "Play no cards for the rest of this turn"

    def open_pass(self, view: Row) -> OpenPass | None:
        if view["phase"] != t.WINDOW:
            return None
        return OpenPass(self.game.box.decline.key, "passes", "Nobody plays a card")

    def breakdown(self, view: Row) -> Rows:
        return score_sheet(view)

    def say(self, text: str) -> str:
        return self.game.box.say(text)

    def notes(self, seen: SeatView) -> Row:
        """The map, the theme's words, and the ways open to the seat, or to whoever is acting."""
        race, box = cast(Race, seen.state), self.game.box
        who = race.active if seen.seat is None else seen.seat
        racer = race.racers[who]
        meetings = "Exchange Track" if box.confrontation else "Cheers Track"
        words = {"level": "Alcohol", "stop": "brewery", "goods": "Beers", "meetings": meetings}
        return {
            "title": self.title(),
            "theme": box.theme,
            "words": {key: box.say(word) for key, word in words.items()},
            "sorts": dict(zip(t.SORTS, box.sorts, strict=True)),
            "numbers": box.numbers,
            "places": [place.row for place in box.places],
            "routes": advice.routes(box, racer),
            "who": who,
            "ways": advice.ways(box, racer),
            "barred": advice.barred(race, racer),
            "home": advice.way_home(race, racer, self.game.planner),
        }

    def faces(self) -> dict[str, Row]:
        box = self.game.box
        return {card.name: face(box, card) for card in [*box.cards, *box.objectives]}

    def print_notes(self) -> Row:
        return {"theme": self.game.box.theme}

    def describe(self, seen: SeatView, move: Move) -> Row:
        return advice.describe(cast(Race, seen.state), move, self.game.planner)

    def explorer(self) -> Panel:
        return Explorer(self.game)

    def rules(self) -> str:
        rules, box = super().rules().strip(), self.game.box
        if box.theme != "chocolate":
            return rules
        return SCHOOL_PREFACE + "\n\n" + box.say(rules.split("\n\n", 1)[1])
