"""A review's findings, in words and rounded numbers for review.js."""

from textwrap import shorten

from tabletop.engine.objective import Objective
from tabletop.engine.pieces import Row, Rows
from tabletop.playtest.review.evaluation import Reading
from tabletop.playtest.review.moments import Moment, Review

LETTERS = "ABC"  # of the turning points
STORY = 160  # characters of what happened at one


def title(review: Review, moment: Moment) -> str:
    if moment.seat is None:
        return "The set-up"
    bot = "A bot, for " * (moment.step in review.stood_in)
    return f"{bot}{review.names[moment.seat]}: {moment.move or 'a move'}"


def verdict(stakes: Objective, moment: Moment) -> tuple[str, str]:
    """A tone and a sentence."""
    if mistake := moment.mistake:
        gain = stakes.size(mistake.cost) + stakes.give_or_take(mistake.margin)
        solved = " This position is solved exactly." * mistake.exact
        return "bad", f"Better was “{mistake.better}”, by {gain} {stakes.unit}.{solved}"
    if moment.forced:
        return "quiet", "There was no other move."
    if moment.verdict and moment.verdict.exact:
        best = "a best move" if moment.verdict.cost < 1e-5 * stakes.whole else "very near the best"
        return "good", f"This position is solved exactly, and that was {best}."
    if moment.verdict:
        return "good", "No clearly better move was found, on what the player could know."
    return "quiet", "" if moment.luck else "This move is judged when the game is over."


def moment_card(review: Review, moment: Moment, seat: int | None) -> Row:
    """One moment, as it changed the chance of `seat`, or else of whoever moved."""
    seat = (moment.seat or 0) if seat is None else seat
    stakes = review.stakes

    def part(name: str, change: Reading, happened: bool) -> Row:
        size = change.chances[seat]
        text = (
            stakes.change(size) + stakes.give_or_take(change.margins[seat]) if happened else "none"
        )
        return {"name": name, "size": size / stakes.whole, "text": text}

    parts: Rows = []
    if moment.decision and moment.seat is not None:
        parts.append(part("The decision", moment.decision, True))
    if moment.luck:
        parts.append(part("Dice and draws", moment.luck, moment.rolled))
    tone, sentence = verdict(stakes, moment)
    return {
        "title": title(review, moment),
        "mover": moment.seat,
        "whose": f"The {stakes.name} for {review.names[seat]}",
        "before": stakes.level(moment.before.chances[seat]),
        "after": stakes.level(moment.after.chances[seat]),
        "parts": parts,
        "tone": tone,
        "verdict": sentence,
    }


def turning_point(review: Review, moment: Moment) -> str:
    seat = max(
        (side[0] for side in review.sides),
        key=lambda s: (round(abs(moment.swing(s)), 6), moment.swing(s)),
    )
    before, after = (review.stakes.level(at.chances[seat]) for at in (moment.before, moment.after))
    cause = ""
    if moment.luck:
        lucky = moment.luck.chances[seat] / moment.swing(seat) > 1 / 2
        cause = ", mostly by luck" if lucky else ", mostly by the decision"
    story = shorten(moment.story, STORY, placeholder=" …") if moment.step else ""
    return f"{review.names[seat]} went from {before} to {after}{cause}. {story}".strip()


def findings(review: Review, judged: bool) -> Row:
    """Until the review is `judged`, it says nothing of the decisions."""
    stakes = review.stakes

    def entry(moment: Moment, text: str) -> Row:
        return {
            "step": moment.step,
            "seat": moment.seat,
            "title": title(review, moment),
            "text": text,
        }

    def decisions(row: Row) -> str:
        if not judged or not row["decisions"]:
            return ""
        if not row["mistakes"]:
            return f"No clear mistake in {row['decisions']} decisions."
        cost = stakes.size(row["cost"]) + stakes.give_or_take(row["cost_margin"])
        count = f"{row['mistakes']} of {row['decisions']} decisions"
        return f"{count} had a better move, worth {cost} in all."

    each = 3 if len(review.sides) < 3 else 2
    players = range(review.match.game.players)
    worst = [moment for seat in players for moment in review.costliest(each, seat)]
    worst.sort(key=lambda moment: (moment.seat != review.seat, moment.seat))
    return {
        "measure": f"In {stakes.unit} of the {stakes.name}.",
        "totals": [
            {
                "seat": row["seat"],
                "name": row["name"],
                "luck": stakes.change(row["luck"]),
                "margin": stakes.give_or_take(row["luck_margin"]),
                "decisions": decisions(row),
            }
            for row in review.total_rows()
        ],
        "turning": [
            entry(moment, turning_point(review, moment)) | {"letter": letter}
            for letter, moment in zip(LETTERS, review.turning_points(), strict=False)
        ],
        "costliest": [entry(moment, verdict(stakes, moment)[1]) for moment in worst]
        if judged
        else None,
    }
