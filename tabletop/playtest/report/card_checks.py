"""Confirms or clears the suspect cards, on fresh seeds and by rerunning without them."""

from collections.abc import Sequence
from functools import partial

from ...engine.chance import derive
from ...engine.errors import TabletopError
from ...engine.game import Game
from ...engine.pieces import Row
from ...words import percent, signed
from ..intervals import Estimate, swing
from ..simulation.measures import difference, overall_measures
from ..simulation.playing import Played, play_games
from ..simulation.running import Run
from ..simulation.tracing import Trace, Tracer, card_rows
from .ablation import Rerun, Reruns
from .card_use import ABSENT, DEAD, FEWEST, CardUse, card_use, suspects
from .findings import NOTE, PROBLEM, Finding, Sample, Section, as_points, as_rate

SURELY = 0.05  # a card's whole interval must be further from nothing than this
STRONG, WEAK = 0.15, -0.10
SURELY_DEAD = 0.10
MOST_RERUNS = 600  # for one card
RERUN_COST = 0.7  # of a whole game
FEWEST_REMOVED = 20


def check_cards(
    sample: Sample, watched: Sequence[Trace], seed: int, run: Run, games: int
) -> tuple[Section, int]:
    """Spends the work of about `games` games. Also returns how many whole ones it played."""
    game, cards = sample.game, card_use(sample.game, watched)
    swinging, dead = suspects(cards)
    removing = games // 5 if dead else 0
    seed = derive(seed, "confirmation")
    n, limits = plan_reruns(swinging, games - removing) if swinging or dead else (0, {})
    smaller = {card.name: less for card in dead if (less := without(game, card, cards))}
    each = min(n, max(FEWEST_REMOVED, removing // max(1, len(smaller))))
    reruns, *removed = run.play_all(
        [(Reruns(Tracer(game, sample.bots, seed), limits), n)]
        + [(partial(play_games, less, sample.bots, seed), each) for less in smaller.values()],
        counts_as=games,
    )
    fresh = Sample(game, sample.bots, [rerun.watched.played for rerun in reruns])
    again = card_use(game, [rerun.watched for rerun in reruns])
    worths = {card.name: worth(reruns, card.name, len(swinging)) for card in swinging}
    findings = [_swinging(fresh, reruns, card, worths[card.name]) for card in swinging]
    games_without = dict(zip(smaller, removed, strict=True))
    findings += [
        _dead(fresh, again[card.name], games_without.get(card.name, []), len(dead))
        for card in dead
        if card.name in again
    ]
    found = {one.subject: one for one in findings if one}
    rows = [
        _row(card, len(cards), worths.get(name), found.get(name)) for name, card in cards.items()
    ]
    section = Section(list(found.values()), {"cards": rows} if rows else {})
    return section, len(reruns) + sum(map(len, removed))


def plan_reruns(cards: Sequence[CardUse], games: int) -> tuple[int, dict[str, int]]:
    """How many games to watch, and in how many of them to rerun each card, for this much work."""
    wanted = min(MOST_RERUNS, 0.6 * games / RERUN_COST / max(1, len(cards)))
    often = {card.name: card.appears().value for card in cards}
    limits = {name: int(wanted / share) + 1 for name, share in often.items()}
    reruns = sum(min(wanted, share * games / 2) for share in often.values())
    return max(1, int(games - RERUN_COST * reruns)), limits


def worth(reruns: Sequence[Rerun], card: str, tests: int) -> Estimate:
    return swing([rerun.worth[card] for rerun in reruns if card in rerun.worth], tests)


def without(game: Game, card: CardUse, cards: dict[str, CardUse]) -> Game | None:
    """The game with no copy of a card. If the deck is then too small, its kind fills the gap."""
    if card.name not in (rows := card_rows(game)):
        return None
    sheet, row = rows[card.name]
    kin = [c for c in cards.values() if c.kind == card.kind and c is not card and c.name in rows]
    kin.sort(key=lambda other: len(other.lifts))
    for filler in ["", *[other.name for other in kin[len(kin) // 2 :][:1]]]:
        added = {card.name: -row["count"], filler: row["count"]}
        changed = [r | {"count": r["count"] + added.get(r["name"], 0)} for r in game.sheets[sheet]]
        try:
            return game.variant(**{sheet: changed})
        except TabletopError:
            continue
    return None


def _swinging(fresh: Sample, reruns: list[Rerun], card: CardUse, size: Estimate) -> Finding | None:
    name, sign = card.name, 1 if size.value > 0 else -1
    if size.high >= -SURELY and size.low <= SURELY:
        return None
    whose = "the first side to use it"
    if card.befalls and abs(size.value) >= STRONG:
        kind, headline, whose = "strong-card", f"{name} decides too many games.", "seat 1"
    elif size.value >= STRONG:
        kind, headline = "strong-card", f"{name} is too strong."
    elif size.value <= WEAK and not card.befalls:
        kind, headline = "weak-card", f"{name} costs its owner games."
    else:
        return None
    detail = (
        f"It changes the win rate of {whose} by {as_points(size)}, against the same {size.n:,} "
        "fresh games rerun without it. "
        f"It is used in {percent(card.appears().value)} of games."
    )
    example = fresh.example(r.watched.played for r in reruns if sign * r.worth.get(name, 0) > 0)
    level = PROBLEM if abs(size.value) >= 0.2 else NOTE
    return Finding(kind, name, level, headline, detail, size, fresh.who, example, abs(size.value))


def _dead(fresh: Sample, card: CardUse, removed: list[Played], tests: int) -> Finding | None:
    if len(card.seen) >= FEWEST:
        size = card.taken(tests)
        if size.value >= DEAD or size.high >= SURELY_DEAD:
            return None
        headline = f"{card.name} is dead: it is {'hardly ever' if size.value else 'never'} used."
        detail = f"Of the sides that could use it in fresh games, {as_rate(size)} did."
    else:
        size = card.appears(tests)
        if size.value >= ABSENT or size.high >= DEAD:
            return None
        headline = f"{card.name} is dead: it hardly ever comes within a player's reach."
        detail = f"It was used in {as_rate(size)} of fresh games."
    detail += f" {_removal(fresh, removed, tests)}"
    example = fresh.example(played for played, use in card.seen if not use.used)
    level, weight = NOTE if size.value >= DEAD / 5 else PROBLEM, 0.15 - size.value - size.high
    return Finding(
        "dead-card", card.name, level, headline, detail, size, fresh.who, example, weight
    )


def _removal(fresh: Sample, removed: list[Played], tests: int) -> str:
    """What taking a dead card out of the sheet does to the game."""
    n = min(len(removed), len(fresh.played))
    if n < 2:
        return "The game was not rerun without it."
    before, after = ([Trace(one, [], {}) for one in run[:n]] for run in (fresh.played, removed))
    measures = overall_measures(fresh.game)
    moved = []
    for key in ("turns", "first_player" if "first_player" in measures else "seat_1"):
        readings = [list(map(measures[key].read, games)) for games in (before, after)]
        change = difference(readings, measures[key].is_rate, paired=True, tests=2 * tests)
        if change and not change.low <= 0 <= change.high:
            size = as_points(change) if measures[key].is_rate else signed(change.value, 1)
            moved.append(f"{measures[key].label.lower()} changed by {size}")
    outcome = " and ".join(moved) or "neither length nor balance clearly changed"
    return f"In {n:,} games rerun without it, {outcome}."


def _row(card: CardUse, tests: int, worth: Estimate | None, finding: Finding | None) -> Row:
    row = card.row()
    lift = swing(card.lifts, tests) if len(card.lifts) >= FEWEST else None
    for name, size in (("lift", lift), ("worth", worth if worth and worth.n > 1 else None)):
        row[name], row[f"{name}_low"], row[f"{name}_high"] = size[:3] if size else (None,) * 3
    verdict = finding.kind.removesuffix("-card") if finding else ""
    return row | {"verdict": verdict, "for_everyone": card.befalls}
