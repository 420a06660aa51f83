"""Questions on other trips, and on a hand of cards."""

from fractions import Fraction
from math import comb, perm

from ....engine.chance import Chance
from ....games.beer_race.components import SHORT_HAND
from ....games.beer_race.game import BeerRace as Game
from ....support.words import counted
from ...questions import Question, one_of
from ...words import over, product
from .travel import Travel


def _offer(game: Game, luck: Chance, least: int = 0) -> tuple[Travel, str]:
    """The terms of a lift, and the same in words."""
    offer = one_of(range(least, game.box.offer_limit + 1), luck)
    travel = Travel(game, offer)
    gift = "You offer the driver chocolate, so each" if offer else "Each"
    return travel, f"{gift} try gets a lift with probability {over(travel.lift, 6)}."


def _deck(game: Game) -> tuple[int, int]:
    """How many Confrontation cards there are, and how many of them help."""
    cards = [card for card in game.box.cards if card.moments]
    return sum([card.count for card in cards]), sum([c.count for c in cards if c.helpful])


def first_lift(luck: Chance, game: Game) -> Question:
    travel, terms = _offer(game, luck, least=1)
    tries = one_of((2, 3), luck)
    lift, miss = travel.lift, travel.miss
    answer = miss ** (tries - 1) * lift
    return Question(
        f"{terms} What is the probability that your first lift comes on try number {tries}?",
        answer=answer,
        hint="Every try before that one has to fail. Multiply along the path of the tree.",
        working=f"You need {counted(tries - 1, 'failure')} and then a lift: "
        f"{product([over(miss, 6)] * (tries - 1) + [over(lift, 6)])} = {answer}.",
        mistakes={
            "ignored the earlier tries": (lift,
                "That is any one try. To reach this one, the earlier tries must fail."),
            "found a lift every time": (lift**tries,
                "That is a lift every time. The earlier tries have to fail."),
            "found a lift by that try": (1 - miss**tries,
                "That is a lift on this try or sooner. It must be on this one."),
            "counted one failure too many": (miss**tries * lift,
                "One failure too many: the last try is the lift itself."),
        },
    )  # fmt: skip


def train_time(luck: Chance, game: Game) -> Question:
    travel, ride = Travel(game), one_of(range(2, 8), luck)
    answer = travel.mean_train(ride)
    return Question(
        f"A train takes {ride} TU. With probability {travel.late} it is {travel.delay} TU late. "
        "What is its expected time?",
        answer=answer,
        unit="TU",
        hint="Multiply each of the two possible times by its probability, and add.",
        working=f"Weigh each time by its chance: {ride} × {1 - travel.late} + "
        f"{ride + travel.delay} × {travel.late} = {answer}.",
        mistakes={
            "gave the likeliest time": (Fraction(ride),
                "That is the likeliest time. Delays pull the average up a little."),
            "called a delay 50-50": (ride + Fraction(travel.delay, 2),
                "Late and on time are not equally likely."),
            "counted a delay as 1 TU": (ride + travel.late,
                f"Nearly. A delay costs {travel.delay} TU, not 1."),
            "gave the delay alone": (travel.delay * travel.late,
                "That is the average delay. Add the journey itself."),
        },
    )  # fmt: skip


def thumb_time(luck: Chance, game: Game) -> Question:
    travel, terms = _offer(game, luck)
    ride, tries, wait = one_of(range(1, 5), luck), 1 / travel.lift, travel.wait
    answer = ride + travel.mean_wait()
    return Question(
        f"{terms} So you need {float(tries):g} tries on average, counting the one that works. Each "
        f"failed try costs {wait} TU, and the ride takes {ride} TU. What is the expected time?",
        answer=answer,
        unit="TU",
        hint="How many of those tries fail, on average? Only they cost waiting time.",
        working=f"The last try works, so {tries} − 1 = {tries - 1} of them fail on average. The "
        f"time is {ride} + {wait} × {tries - 1} = {answer}.",
        mistakes={
            "left out the wait": (Fraction(ride),
                "That is the time if the first car stops. Add the average wait."),
            "charged a wait for the lift itself": (ride + wait * tries,
                "The try that works costs no waiting. Count only failures."),
            "allowed for one failure only": (ride + wait * travel.miss,
                "That allows for one failure only. There can be more."),
        },
    )  # fmt: skip


def regret(luck: Chance, game: Game) -> Question:
    travel, terms = _offer(game, luck)
    ride = one_of((1, 2), luck)
    train = ride + one_of(range(travel.wait, 3 * travel.wait), luck)
    misses, miss = travel.misses_to_exceed(ride, train), travel.miss
    return Question(
        f"{terms} A failed try costs {travel.wait} TU, and the ride takes {ride} TU. Your friend's "
        f"train gets in after exactly {train} TU. What is the probability that you arrive later?",
        answer=travel.longer_than(ride, train),
        hint="How many failed tries in a row does it take to make you later than your friend?",
        working=f"After {counted(misses - 1, 'failure')} you can still arrive in "
        f"{ride + travel.wait * (misses - 1)} TU. You are later only if the first {misses} tries "
        f"all fail: {product([over(miss, 6)] * misses)} = {miss**misses}. So a good choice can "
        "still turn out badly.",
        mistakes={
            "counted one failure too few": (miss ** (misses - 1),
                "One more failure is needed to make you the later one."),
            "found exactly that many failures": (miss**misses * travel.lift,
                f"That is exactly {misses} failures. Any more make you later too."),
            "gave the chance of not being later": (1 - miss**misses,
                "That is the chance that you are not later."),
        },
    )  # fmt: skip


def no_memory(luck: Chance, game: Game) -> Question:
    travel, terms = _offer(game, luck)
    failed, tries, miss = one_of((2, 3, 4), luck), one_of((2, 3), luck), travel.miss
    return Question(
        f"{terms} You have just failed {failed} times in a row. What is the probability of a lift "
        f"within your next {tries} tries?",
        answer=1 - miss**tries,
        hint="The failures so far change nothing. Find the chance that the next tries all fail.",
        working=f"The wait starts afresh at every try. The next {tries} all fail with probability "
        f"{product([over(miss, 6)] * tries)} = {miss**tries}, which leaves 1 − {miss**tries} = "
        f"{1 - miss**tries}.",
        mistakes={
            "counted the tries that were over": (1 - miss ** (failed + tries),
                "The tries that have failed are over. Start afresh."),
            "added the chances": (tries * travel.lift,
                "Adding counts some cases twice. Try 1 minus no lift at all."),
            "found no lift at all": (miss**tries, "That is no lift at all. You are one step away."),
        },
    )  # fmt: skip


def penalty(luck: Chance, game: Game) -> Question:
    travel, terms = _offer(game, luck)
    tries, cost = one_of((2, 3), luck), game.box.away_penalty
    stranded = travel.miss**tries
    return Question(
        f"{terms} The race is ending, and you have time for {tries} tries. If none works, you lose "
        f"{cost} points. What is your expected loss?",
        answer=cost * stranded,
        unit="points",
        hint="Find the chance that every try fails. Then multiply by what it costs.",
        working=f"All of them fail with probability {product([over(travel.miss, 6)] * tries)} = "
        f"{stranded}. So expect to lose {cost} × {stranded} = {cost * stranded}. Really you lose "
        "all or nothing, which is why a slow but sure train can be better.",
        mistakes={
            "allowed one try only": (cost * travel.miss,
                f"That is with one try. You have {tries}."),
            "gave the chance and not the cost": (stranded,
                "That is the chance of being stranded. Now multiply by its cost."),
            "used the chance of a lift": (cost * (1 - stranded),
                "That uses the chance of a lift. You lose without one."),
        },
    )  # fmt: skip


def hands(luck: Chance, game: Game) -> Question:
    (size, _), hand = _deck(game), one_of((2, 3, SHORT_HAND), luck)
    orders = perm(hand)
    return Question(
        f"The game has {size} different cards that help you or hinder a rival. You draw {hand} of "
        "them. How many different hands can you get?",
        answer=Fraction(comb(size, hand)),
        unit="hands",
        hint="Count the ways to draw them in order. Then ask how many orders give the same hand.",
        working=f"In order, there are {product(range(size, size - hand, -1))} = {perm(size, hand)} "
        f"ways. Each hand is counted {orders} times, so there are {perm(size, hand)} ÷ {orders} = "
        f"{comb(size, hand)} hands.",
        mistakes={
            "counted each order": (Fraction(perm(size, hand)),
                "That counts each order. A hand has no order."),
            "let a card come twice": (Fraction(size**hand),
                "That lets the same card come twice, and counts each order."),
            "multiplied the deck by the hand": (Fraction(size * hand),
                "Multiply the choices for each card, and then divide."),
        },
    )  # fmt: skip


def helpful_hand(luck: Chance, game: Game) -> Question:
    (size, helpful), hand = _deck(game), SHORT_HAND
    wanted = one_of(range(1, hand), luck)
    good, bad, every = comb(helpful, wanted), comb(size - helpful, hand - wanted), comb(size, hand)
    share = Fraction(helpful, size)
    return Question(
        f"Of the {size} cards, {helpful} are helpful. In the short game you are dealt {hand}. What "
        f"is the probability that exactly {wanted} of them {'is' if wanted == 1 else 'are'} "
        "helpful?",
        answer=Fraction(good * bad, every),
        hint="Count the ways to choose the helpful cards, and the others. Divide by all the hands.",
        working=f"There are {good} ways to choose the helpful part of the hand, {bad} ways to "
        f"choose the rest, and {every} hands in all: {good} × {bad} ÷ {every} = "
        f"{Fraction(good * bad, every)}.",
        mistakes={
            "took the numbers as equally likely": (Fraction(1, hand + 1),
                "The possible numbers are not equally likely."),
            "left out the rest of the hand": (Fraction(good, every),
                "Multiply by the ways to choose the rest of the hand."),
            "found one order only": (Fraction(good * bad, every * comb(hand, wanted)),
                "That is one order of the cards. The helpful ones can come in any places."),
            "found one card only": (share, "That is the chance for a single card."),
        },
    )  # fmt: skip


CORE = (first_lift, train_time, thumb_time, regret)
EXTENSION = (no_memory, penalty, hands, helpful_hand)
