"""The set-up: events, objectives, characters, and Confrontation cards dealt or drafted."""

from ...engine.chance import Chance
from . import narration
from . import terms as t
from .cards import RaceCard
from .components import CHARACTERS_OFFERED
from .position import Position
from .racer import Racer


def lay_out(race: Position, chance: Chance) -> None:
    """All that is face up before anyone chooses anything."""
    box = race.box
    for _ in range(box.players):
        racer = Racer()
        racer.tally, racer.points = [0] * len(t.TALLIES), [0] * len(t.SOURCES)
        racer.rules = box.rules.copy()
        race.racers.append(racer)
    race.starter = race.active = chance.pick(box.players, "starter")
    race.order = [(race.starter + at) % box.players for at in range(box.players)]
    race.deck, race.cast = box.deck.copy(), box.cast.copy()
    events = box.events.copy()
    race.events = [chance.draw(events, "events") for _ in box.days if box.events]
    race.objective_pile = box.race_objectives.copy()
    fill_objectives(race, chance)
    if race.log:
        narration.say(race, "start", "is drawn to go first.")


def fill_objectives(race: Position, chance: Chance) -> None:
    """The queue moves up, and the pile refills it. The last day has no queue."""
    box, pile = race.box, race.objective_pile
    while len(race.open) < box.open_objectives and (race.queue or pile):
        race.open.append(race.queue.pop(0) if race.queue else chance.draw(pile, "objectives"))
    while len(race.queue) < box.queued_objectives and pile and race.day < box.last_day:
        race.queue.append(chance.draw(pile, "objectives"))


def offer_characters(race: Position, chance: Chance) -> None:
    race.phase = t.CHARACTER
    for seat, racer in enumerate(race.racers):
        racer.offer = [chance.draw(race.cast, "characters") for _ in range(CHARACTERS_OFFERED)]
        if race.log:
            for card in racer.offer:
                race.log.seen(seat, card)


def pick_character(race: Position, card: RaceCard) -> bool:
    """True once everyone has chosen."""
    seat, racer = race.seat, race.racers[race.seat]
    racer.offer.remove(card)
    racer.character.append(card)
    if seat + 1 < race.box.players:
        race.seat += 1
        if race.log:
            who = race.name(seat)
            race.log.whisper("character", seat, f"{who} picks {card}.", f"{who} picks a character.")
        return False
    if race.log:
        for seat, racer in enumerate(race.racers):
            narration.card(race, "character", seat, f"{race.name(seat)} is", racer.character[0])
    return True


def deal_hands(race: Position, chance: Chance) -> None:
    for seat, racer in enumerate(race.racers):
        dealt = [chance.draw(race.deck, "confrontation") for _ in range(race.box.hand_size)]
        if race.box.draft:
            racer.packet = dealt
        else:
            keep(race, seat, dealt)
    if race.box.draft:
        race.phase, race.seat, race.picks = t.DRAFT, 0, 1


def keep(race: Position, seat: int, cards: list[RaceCard]) -> None:
    race.racers[seat].hand += cards
    if race.log and cards:
        for card in cards:
            race.log.seen(seat, card)
        who, names = race.name(seat), ", ".join([card.name for card in cards])
        count = "a card" if len(cards) == 1 else f"{len(cards)} cards"
        race.log.whisper("draft", seat, f"{who} takes {names}.", f"{who} takes {count}.")


def draft(race: Position, card: RaceCard) -> bool:
    """Keep one card and pass left, then two at a time. True once the draft is over."""
    racers, racer = race.racers, race.racers[race.seat]
    racer.packet.remove(card)
    keep(race, race.seat, [card])
    race.picks -= 1
    if race.picks:
        return False
    race.seat = (race.seat + 1) % len(racers)
    race.picks = len(racer.hand) - len(racers[race.seat].hand)
    if race.seat:
        return False
    packets = [other.packet for other in racers]
    for seat, other in enumerate(racers):
        other.passed += (tuple(other.packet),)
        other.packet = packets[seat - 1]
    if len(racer.packet) >= 3:
        race.picks = 2
        return False
    for seat, other in enumerate(racers):
        keep(race, seat, other.packet)
        other.packet = []
    return True
