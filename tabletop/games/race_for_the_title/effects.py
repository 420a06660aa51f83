"""What cards do: the phrases of actions and incidents, and settling in a stadium or formation."""

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from . import narration
from .club import KNOCKS, Club
from .components import FACE_UP, LINE_UP, PASS, PILES, SeasonCard
from .position import Position


def take_effect(state: Position, club: Club, phrase: str, n: int, chance: Chance) -> bool:
    """False if the phrase asks a question."""
    if phrase == "attack":
        club.boost += n
    elif phrase == "draw":
        club.line_up += club.draw(n, chance)
    elif phrase in ("money", "next money"):
        club.funds += n
    elif phrase == "next attack":
        club.next_attack += n
    elif phrase == "next defence":
        club.next_defence += n
    elif phrase == "scout":
        scout(state, chance)
    elif phrase in ("own injury", "own red"):
        weaken(state, club, club.strongest(), KNOCKS[phrase.removeprefix("own ")])
    else:
        return False
    return True


def scout(state: Position, chance: Chance) -> None:
    """The players on offer are replaced, and then go back into their pile."""
    pile = state.piles[0]
    passed_over: list[SeasonCard] = []
    for at in range(FACE_UP):
        card = state.market[at]
        if card is not None and pile:
            passed_over.append(card)
            state.market[at] = chance.draw(pile, PILES[0])
    pile += passed_over


def answers(state: Position, club: Club) -> list[Move]:
    """The ways to settle the question that a card is asking."""
    if state.phase == "sign":
        return [card.sign for card in state.within(state.limit, state.market[:FACE_UP])] + [PASS]
    if state.phase in KNOCKS:
        return targets(state, club)
    if club.size <= LINE_UP:
        return []
    cards = club.line_up if state.phase == "scrap" else club.changing_room
    return [card.scrap for card in distinct(cards) if not card.is_fixture] + [PASS]


def targets(state: Position, club: Club) -> list[Move]:
    """Each rival player who is still on the pitch."""
    moves: list[Move] = []
    for rival in state.clubs:
        if rival is not club:
            for card in rival.on_the_pitch():
                moves.append(state.box.weaken(rival.seat, rival.badge, card))
    return moves


def answer(state: Position, club: Club, move: Move) -> None:
    if move.kind == "keep":
        install(state, club, move.card)
    elif move.kind == "scrap":
        state.scrap(club, move.card, state.phase == "release")
    elif move.kind == "sign":
        if state.log:
            state.log.seen(club.seat, move.card)
        state.acquire(club, move.card, "signs")
    elif move.kind == "weaken":
        other = state.clubs[move.target]
        weaken(state, other, other.strongest(move.card), KNOCKS[state.phase])
    else:  # to decline one scrap is to decline the rest
        while state.to_do and state.to_do[-1] == (club.seat, state.phase, state.limit):
            state.to_do.pop()


def weaken(state: Position, club: Club, at: int, knock: int) -> None:
    if at >= 0:
        club.suffer(at, knock)
        if state.log:
            narration.knock(state.log, club, at, knock)


def install_arrivals(state: Position, club: Club) -> bool:
    """False if the manager must choose between two stadiums, or two formations."""
    while club.arrivals:
        card = club.arrivals[0]
        old = club.installed(card.kind)
        if old is not None and old is not card:
            return False
        install(state, club, card)
    return True


def install(state: Position, club: Club, kept: SeasonCard) -> None:
    new, old = club.arrivals.pop(0), club.installed(kept.kind)
    spare = old if kept is new else new
    club.install(kept)
    if spare is not None:
        state.scrapped.append(spare)
    if state.log:
        scrapping = "" if spare is None else f", and scraps {spare}"
        narration.card(state.log, "install", club, f"settles on {kept}{scrapping}.", kept)
