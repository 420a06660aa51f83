"""Seats, the first turn, the length of a game, and how games end."""

from collections import Counter

from ...support.statistics import Estimate, mean, percentile, rate
from ...support.words import as_rate, percent
from .findings import FINE, NOTE, PROBLEM, Finding, Sample, Section, amount, columns
from .verdicts import weigh

UNFAIR = 0.05  # from an even share, at which a real advantage is a problem
LOPSIDED = 0.3  # from a half, at which a game against no rival is easy or hard
PERCENTILES = (5, 25, 50, 75, 95)
WIDE = 3  # times as long as the short games, at which the long ones are worth a note
MANY_DRAWS = 0.10
MANY_UNFINISHED = 0.01


def seats(sample: Sample) -> Section:
    finished, game = sample.finished, sample.game
    sides = len(game.sides)
    if not finished:
        return Section([], {})
    if game.played_for.by_score:
        return _seat_scores(sample)
    if sides == 1:
        return _solo(sample)
    even = sum(sum(one.shares) for one in finished) / len(finished) / sides
    tests = sides if sides > 2 else 1  # with two sides, one's loss is the other's gain
    rates = [rate([one.shares[side] for one in finished], tests) for side in range(sides)]
    names = side_names(sample)
    rows = [
        {"seat": n, **columns(r, "wins"), "even": even} for n, r in zip(names, rates, strict=True)
    ]
    side = max(range(sides), key=lambda at: (round(abs(rates[at].value - even), 9), rates[at]))
    size, name = rates[side], names[side]
    starters = {one.starter for one in finished}
    level, more = _level(size, even, tests)
    headline = (
        f"{name} has {_edge(size, even, level, more)}."
        if level != FINE
        else "No seat is clearly ahead."
    )
    detail = (
        f"{name if level == FINE else 'It'} wins {as_rate(size)}, where {percent(even)} is even."
    )
    if len(starters) == 1:
        detail += f" {names[min(starters)]} always starts, so that is the first-player rate too."
    example = sample.example(g for g in finished if (g.shares[side] > even) == (size.value > even))
    kind = "seats" if level == FINE else "seat-advantage"
    weight = 0.2 + abs(size.value - even)
    who = sample.who
    findings = [Finding(kind, name, level, headline, detail, size, who, example, weight, "", more)]
    if len(starters) > 1:
        findings.append(_first_player(sample, even))
        rows.append({"seat": "First player", **columns(findings[-1].size, "wins"), "even": even})
    return Section(findings, {"seats": rows})


def _level(size: Estimate, even: float, tests: int = 1, scale: float = 1) -> tuple[str, int]:
    """Also the games that would settle it, if it is borderline."""
    if size.low <= even <= size.high:
        return FINE, 0
    above = size.value > even
    bar = even + UNFAIR * scale * (1 if above else -1)
    past, more = weigh(size, bar, above, UNFAIR * scale / 4, tests)
    return PROBLEM if past else NOTE, more


def _edge(size: Estimate, even: float, level: str, more_games: int) -> str:
    word = "advantage" if size.value > even else "disadvantage"
    if level != PROBLEM:
        return f"a likely {word}" if more_games else f"a small {word}"
    return f"an {word}" if size.value > even else f"a {word}"


def _first_player(sample: Sample, even: float) -> Finding:
    finished = sample.finished
    size = rate([one.shares[one.starter] for one in finished])
    level, more = _level(size, even)
    headline = f"Going first is {_edge(size, even, level, more)}."
    return Finding(
        "first-player" if level == FINE else "first-player-advantage",
        "first player",
        level,
        "Going first makes no clear difference." if level == FINE else headline,
        f"The side that starts wins {as_rate(size)}, where {percent(even)} is even.",
        size,
        sample.who,
        sample.example(g for g in finished if (g.shares[g.starter] > even) == (size.value > even)),
        0.19 + abs(size.value - even),
        more_games=more,
    )


def _solo(sample: Sample) -> Section:
    size = rate([one.shares[0] for one in sample.finished])
    level = NOTE if size.high < 0.5 - LOPSIDED or size.low > 0.5 + LOPSIDED else FINE
    together = sample.game.players > 1
    game, who, seat = (
        ("game", "team", "The team") if together else ("solo game", "player", "Seat 1")
    )
    headline = f"The {game} can go either way."
    if level == NOTE:
        headline = f"The {game} is {'easy' if size.value > 0.5 else 'hard'}."
    detail, example = f"The {who} wins {as_rate(size)}.", sample.example(sample.finished)
    finding = Finding("solo", seat, level, headline, detail, size, sample.who, example, 0.2)
    return Section([finding], {"seats": [{"seat": seat, **columns(size, "wins"), "even": 0.5}]})


def _seat_scores(sample: Sample) -> Section:
    """For a game that is played for its score: each seat's against the table's average."""
    game, finished = sample.game, sample.finished
    stakes, sides = game.played_for.seen_in(finished), range(len(game.sides))
    scores = [[game.played_for.payoff(one, side) for side in sides] for one in finished]
    example = sample.example(finished)
    if len(sides) == 1:
        size = mean([row[0] for row in scores])
        headline = f"A game scores about {amount(size.value, False)} {game.unit}."
        low, high = amount(size.low, False), amount(size.high, False)
        detail = f"That is the mean (95% interval {low} to {high})."
        found = Finding("score", "Seat 1", FINE, headline, detail, size, sample.who, example, 0.2)
        return Section([found], {})
    tests = len(sides) if len(sides) > 2 else 1
    leads = [stakes.mean_change([r[at] - sum(r) / len(r) for r in scores], tests) for at in sides]
    side = max(sides, key=lambda at: (round(abs(leads[at].value), 9), leads[at]))
    size, name = leads[side], side_names(sample)[side]
    level, more = _level(size, 0, tests, stakes.whole)
    kind, headline = "seat-advantage", f"{name} has {_edge(size, 0, level, more)}."
    if level == FINE:
        kind, headline = "seats", "No seat is clearly ahead."
    detail = f"{name} scores {stakes.words(size)} a game against the table's average."
    found = Finding(kind, name, level, headline, detail, size, sample.who, example, 0.2, "", more)
    return Section([found], {})


def side_names(sample: Sample) -> list[str]:
    """`Seat 1`, with the game's own name for it if that is the same at every deal."""
    game = sample.game
    names: list[str] = []
    deals = [game.start(seed).state for seed in range(4)]
    for side in game.sides:
        name = f"{'Team' if len(side) > 1 else 'Seat'} {len(names) + 1}"
        own = {state.name(side[0]) for state in deals}
        telling = len(own) == 1 and not min(own)[-1:].isdigit()
        names.append(f"{name} ({min(own)})" if telling else name)
    return names


def length(sample: Sample) -> Section:
    finished = sample.finished
    if not finished:
        return Section([], {})
    turns = sorted(one.stats["turns"] for one in finished)
    marks = {at: percentile(turns, at / 100) for at in PERCENTILES}
    median, short, long = marks[50], marks[5].value, marks[95].value
    wide = long >= WIDE * max(1, short)
    headline = f"A game takes about {median.value:,} turns{', but it varies widely' * wide}."
    detail = (
        f"That is the median (95% interval {median.low:,} to {median.high:,}). Half take from "
        f"{marks[25].value:,} to {marks[75].value:,}, and nine in ten from {short:,} to {long:,}."
    )
    if turns[0] == turns[-1]:
        headline = f"Every game takes {turns[0]:,} turns."
        detail = f"The median is {turns[0]:,} (95% interval {turns[0]:,} to {turns[0]:,})."
    shown = long if wide else median.value
    example = sample.example(one for one in finished if one.stats["turns"] == shown)
    level = NOTE if wide else FINE
    return Section(
        [Finding("length", "turns", level, headline, detail, median, sample.who, example, 0.1)],
        {
            "lengths": [{"turns": at, "games": count} for at, count in Counter(turns).items()],
            "percentiles": [{"percentile": at, **columns(marks[at], "turns")} for at in marks],
        },
    )


def endings(sample: Sample) -> Section:
    findings = []
    for kind, word, limit in (("draws", "drawn", MANY_DRAWS), ("unfinished", "", MANY_UNFINISHED)):
        if word and (sample.game.one_side or sample.game.played_for.by_score):
            continue  # an end with no winner is then a loss, or nothing at all
        hits = [
            not one.winners and not one.unfinished if word else one.unfinished
            for one in sample.played
        ]
        size = rate(hits)
        level, more = FINE, 0
        if word:
            level = NOTE if size.low > limit else FINE
            often = "common" if level == NOTE else "rare" if size.value < limit / 2 else "uncommon"
            headline = f"Draws are {often}." if size.value else "No game was drawn."
            detail = f"The share of games that end level is {as_rate(size)}."
        else:
            if size.value:
                past, more = weigh(size, limit, True, limit / 3)
                level = PROBLEM if past else NOTE
            headline = "Some games never end." if size.value else "Every game came to an end."
            detail = f"The share of games stopped at the turn limit is {as_rate(size)}."
        example = sample.example(one for one, hit in zip(sample.played, hits, strict=True) if hit)
        weight = size.value * (1 if word else 10)
        findings.append(
            Finding(
                kind, kind, level, headline, detail, size, sample.who, example, weight, "", more
            )
        )
    return Section(findings, {})
