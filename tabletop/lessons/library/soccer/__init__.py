"""Shoot from here, or play for a better chance? Sample spaces, the grid and tree diagrams."""

from fractions import Fraction
from itertools import product
from pathlib import Path

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....games.soccer.components import ATTACK, DEFEND, MIDFIELD, PlayerCard
from ....games.soccer.duel import ROLLS, beats
from ....games.soccer.game import Soccer
from ....games.soccer.rules import REACTION, Fixture
from ...lesson import Lesson
from ...numbers import Numbers
from ...pictures import Branch, Dial, Experiment, Grid, Picture, Tree
from ...questions import one_of
from ...words import in_full, over
from .questions import CORE, EXTENSION, HALF, holds_off, scores

ROLES = ("midfielder", "striker", "defender", "keeper")


def long_shot(long: int, keeper: int) -> Fraction:
    return scores(long, keeper)


def after_a_pass(tackle: int, hold: int, power: int, keeper: int) -> Fraction:
    return holds_off(tackle, hold) * scores(power, keeper)


def ratings(cast: tuple[PlayerCard, ...]) -> tuple[int, int, int, int, int]:
    midfielder, striker, defender, keeper = cast
    return midfielder.skill, keeper.defence, defender.defence, striker.defence, striker.skill


def is_a_dilemma(long: int, keeper: int, tackle: int, hold: int, power: int) -> bool:
    """Neither plan is hopeless or near evens, and a class's results can tell them apart."""
    if power <= long + 1 or not 0 < scores(power, keeper) < 1:
        return False
    now, later = scores(long, keeper), after_a_pass(tackle, hold, power, keeper)
    is_clear = abs(now - HALF) >= Fraction(1, 5) and abs(now - later) >= Fraction(1, 8)
    return is_clear and min(now, later) >= Fraction(1, 7)


def scene(luck: Chance) -> Numbers:
    game = Soccer()
    cards = [card for card in game.box.cards if sum(card.fits) == 1]
    casts = product(*[[card for card in cards if card.kind == role] for role in ROLES])
    cast = one_of([four for four in casts if is_a_dilemma(*ratings(four))], luck)
    names = ("midfielder", "striker", "defender", "goalie", *SLIDERS)
    return {"game": game, "cast": cast, **dict(zip(names, (*cast, *ratings(cast)), strict=True))}


def line_up(game: Soccer, cast: tuple[PlayerCard, ...]) -> Fixture:
    midfielder, striker, defender, keeper = cast
    cards, state = game.box.cards, game.new_state()
    own_keeper = next(card for card in cards if card.keeper and card is not keeper)
    # The match ends when the team on the ball has no forward, so theirs needs one too.
    spare = next(card for card in cards if card.kind == "striker" and card is not striker)
    state.keepers = [own_keeper, keeper]
    state.teams = [[own_keeper, striker], [keeper, defender, spare]]
    state.piles = [[midfielder], []]
    state.holder, state.carrier, state.ball = 0, midfielder, MIDFIELD
    state.take_places()
    state.begin_turn(0)
    return state


def pass_first(state: Fixture, midfielder: PlayerCard, striker: PlayerCard) -> Move | None:
    if state.phase == REACTION:
        return state.best_reactor().react
    return striker.shots[ATTACK] if state.ball == ATTACK else midfielder.passes[ATTACK]


def defend(state: Fixture, defender: PlayerCard) -> Move:
    return state.best_reactor().react if state.phase == REACTION else defender.defend


def die(state: Fixture, rolled: int) -> str:
    if rolled:
        return f"for {state.best_reactor()}"
    return f"for {state.action.card}'s {'tackle' if state.action.kind == DEFEND else 'shot'}"


def simulations(long: int, keeper: int, tackle: int, hold: int, power: int) -> list[Experiment]:
    def works(action: int, reaction: int, chance: Chance) -> bool:
        return beats(action + chance.roll(6), reaction + chance.roll(6))

    return [
        Experiment(
            "Shoot now: a goal", lambda luck: works(long, keeper, luck), scores(long, keeper)
        ),
        Experiment(
            "Pass first: a goal",
            lambda luck: not works(tackle, hold, luck) and works(power, keeper, luck),
            after_a_pass(tackle, hold, power, keeper),
        ),
    ]


def diagrams(long: int, keeper: int, tackle: int, hold: int, power: int) -> list[Picture]:
    kept, scored = holds_off(tackle, hold), scores(power, keeper)
    shots = (Branch("Goal", scored, counts=True), Branch("Saved", 1 - scored))
    grid = Grid(
        "Shoot now. Each cell shows your total against the keeper's. Pick every goal.",
        f"Your die (+{long})",
        f"Keeper's die (+{keeper})",
        lambda own, theirs: f"{long + own} v {keeper + theirs}",
        lambda own, theirs: beats(long + own, keeper + theirs),
        "a goal",
    )
    task = "Pass first. Your striker must keep the ball, and then score. Pick the path to a goal."
    paths = (Branch("Kept", kept, shots), Branch("Tackled", 1 - kept))
    return [grid, Tree(task, paths, "a goal", ROLLS)]


def explanation(long: int, keeper: int, tackle: int, hold: int, power: int) -> str:
    kept, scored = holds_off(tackle, hold), scores(power, keeper)
    worth = "worth" if kept * scored > scores(long, keeper) else "not worth"
    return f"""There are two results, but they are not equally likely. What is equally likely is
    each of the 36 ways that two dice can fall, and {scores(long, keeper) * ROLLS} of those make the
    long shot a goal.

    After a pass, two things have to go right, so their chances multiply: {over(kept, ROLLS)} ×
    {over(scored, ROLLS)} = {in_full(kept * scored)}. Here the better shot is {worth} the risk of a
    tackle."""


SLIDERS = {
    "long": Dial("Midfielder's long shot", 0, 10),
    "keeper": Dial("Keeper's defence", 0, 10),
    "tackle": Dial("Defender's defence", 0, 10),
    "hold": Dial("Striker's defence", 0, 10),
    "power": Dial("Striker's shot power", 0, 10),
}

lesson = Lesson(
    "Shoot from here, or play for a better chance?",
    CORE,
    further=EXTENSION,
    numbers=scene,
    story="""You have the ball in midfield. {midfielder} can shoot now, with a long shot of {long}.
    Their keeper, {goalie}, has a defence of {keeper}.

    Or you can pass to {striker}, whose shot power is {power}. But then {defender} gets one tackle
    first, with a defence of {tackle} against your striker's {hold}.""",
    rules=[
        "In a shot or a tackle, both players roll a die and add their own number.",
        "The shot or tackle works only if its total is higher. On a tie it fails.",
    ],
    start=line_up,
    plans={
        "Shoot now": lambda _, midfielder: midfielder.shots[MIDFIELD],
        "Pass first": pass_first,
    },
    formulas={"Shoot now": long_shot, "Pass first": after_a_pass},
    others=defend,
    result=lambda state: state.goals[0] > 0 if state.holder else None,
    dice=die,
    ask="Which plan scores more often?",
    guess="Out of 100 long shots, how many will be goals?",
    by_hand=[
        "Roll {long} + a die for your shot, and {keeper} + a die for the keeper. Write 1 for a "
        "goal and 0 for a save.",
        "Roll {tackle} + a die for the tackle, and {hold} + a die for you. If the tackle is "
        "higher, write 0. If not, shoot: {power} + a die against {keeper} + a die.",
    ],
    round_name="attack",
    outcome="Goals",
    told=("No goal", "Goal"),
    pooled_by=list(SLIDERS),
    sliders=SLIDERS,
    simulations=simulations,
    diagrams=diagrams,
    claim="Either it's a goal or it isn't, so every shot is 50-50.",
    explanation=explanation,
    guide=Path(__file__).with_name("guide.toml"),
    name="soccer",
    number=0,
    subject="Stupid Little Soccer Game",
    credit="Stupid Little Soccer Game is by Thomas Jansen (Elven Ear Games).",
)
