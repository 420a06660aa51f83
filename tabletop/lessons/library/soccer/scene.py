"""A midfielder has the ball, with a striker ahead, and a defender and the keeper to beat."""

from fractions import Fraction
from itertools import product
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....engine.state import State
from ....games.soccer.components import ATTACK, DEFEND, MIDFIELD, PlayerCard
from ....games.soccer.duel import ROLLS, beats
from ....games.soccer.game import Soccer
from ....games.soccer.rules import REACTION, Fixture
from ...pictures import Branch, Dial, Experiment, Grid, Picture, Tree
from ...questions import one_of
from ...variant import PUPIL, Dials, Variant
from ...words import in_full, over
from .contests import holds_off, scores

SHOOT, PASS = 0, 1
HALF = Fraction(1, 2)


class ShootOrPass(Variant):
    round_name = "attack"
    on_the_board = "You are Blue City."
    outcome = "Goals"
    hides_odds = True
    game: Soccer

    def arrange(self, luck: Chance) -> None:
        self.game = Soccer()
        kinds = ("midfielder", "striker", "defender", "keeper")
        cards = [card for card in self.game.box.cards if sum(card.fits) == 1]
        casts = product(*[[card for card in cards if card.kind == kind] for kind in kinds])
        self.cast = one_of([four for four in casts if _is_a_dilemma(*four)], luck)
        midfielder, striker, defender, keeper = self.cast
        self.dials = {
            "long": Dial("Midfielder's long shot", 0, 10, midfielder.skill),
            "keeper": Dial("Keeper's defence", 0, 10, keeper.defence),
            "tackle": Dial("Defender's defence", 0, 10, defender.defence),
            "hold": Dial("Striker's defence", 0, 10, striker.defence),
            "power": Dial("Striker's shot power", 0, 10, striker.skill),
        }
        self.numbers = tuple(self.usual_dials().values())
        self.start = self._line_up()
        self.plans = ("Shoot now", "Pass first")
        self.story = [
            f"You have the ball in midfield. {midfielder} can shoot now, with a long shot of "
            f"{midfielder.skill}. Their keeper, {keeper}, has a defence of {keeper.defence}.",
            f"Or you can pass to {striker}, whose shot power is {striker.skill}. But then "
            f"{defender} gets one tackle first, with a defence of {defender.defence} against "
            f"your striker's {striker.defence}.",
        ]
        self.rules = [
            "In a shot or a tackle, both players roll a die and add their own number.",
            "The shot or tackle works only if its total is higher. On a tie it fails.",
        ]
        self.ask = "Which plan scores more often?"
        self.guess = "Out of 100 long shots, how many will be goals?"
        self.by_hand = [
            f"Roll {midfielder.skill} + a die for your shot, and {keeper.defence} + a die for the "
            "keeper. Write 1 for a goal and 0 for a save.",
            f"Roll {defender.defence} + a die for the tackle, and {striker.defence} + a die for "
            f"you. If the tackle is higher, write 0. If not, shoot: {striker.skill} + a die "
            f"against {keeper.defence} + a die.",
        ]
        self.claim = "Either it's a goal or it isn't, so every shot is 50-50."

    def _line_up(self) -> Fixture:
        midfielder, striker, defender, keeper = self.cast
        cards, state = self.game.box.cards, self.game.new_state()
        own_keeper = next(card for card in cards if card.keeper and card is not keeper)
        # The match ends when the team on the ball has no forward, so theirs needs one too.
        spare = next(card for card in cards if card.kind == "striker" and card is not striker)
        state.keepers = [own_keeper, keeper]
        state.teams = [[own_keeper, striker], [keeper, defender, spare]]
        state.piles = [[midfielder], []]
        state.holder, state.carrier, state.ball = PUPIL, midfielder, MIDFIELD
        state.take_places()
        state.begin_turn(PUPIL)
        return state

    def opening(self, plan: int) -> State:
        return self.start

    def move(self, state: State, plan: int) -> Move:
        fixture = cast(Fixture, state)
        midfielder, striker, defender, _ = self.cast
        if fixture.phase == REACTION:
            return fixture.best_reactor().react
        if fixture.seat != PUPIL:
            return defender.defend
        if fixture.ball == ATTACK:
            return cast(Move, striker.shots[ATTACK])
        return midfielder.passes[ATTACK] if plan == PASS else cast(Move, midfielder.shots[MIDFIELD])

    def result(self, state: State) -> int | None:
        fixture = cast(Fixture, state)
        return None if fixture.holder == PUPIL else fixture.goals[PUPIL]

    def die(self, state: State, rolled: int) -> str:
        fixture = cast(Fixture, state)
        if rolled:
            return f"for {fixture.best_reactor()}"
        return (
            f"for {fixture.action.card}'s {'tackle' if fixture.action.kind == DEFEND else 'shot'}"
        )

    def told(self, result: int) -> str:
        return "Goal" if result else "No goal"

    def exact(self, plan: int) -> Fraction:
        return _chances(*self.cast)[plan]

    def experiments(self, dials: Dials) -> list[Experiment]:
        def works(action: str, reaction: str, chance: Chance) -> bool:
            return beats(dials[action] + chance.roll(6), dials[reaction] + chance.roll(6))

        def shoot(chance: Chance) -> bool:
            return works("long", "keeper", chance)

        def pass_first(chance: Chance) -> bool:
            return not works("tackle", "hold", chance) and works("power", "keeper", chance)

        both = holds_off(dials["tackle"], dials["hold"]) * scores(dials["power"], dials["keeper"])
        return [
            Experiment("Shoot now: a goal", shoot, scores(dials["long"], dials["keeper"])),
            Experiment("Pass first: a goal", pass_first, both),
        ]

    def pictures(self, dials: Dials) -> list[Picture]:
        shot, keeper = dials["long"], dials["keeper"]
        kept, scored = holds_off(dials["tackle"], dials["hold"]), scores(dials["power"], keeper)
        shots = (Branch("Goal", scored, counts=True), Branch("Saved", 1 - scored))
        return [
            Grid(
                "Shoot now. Each cell shows your total against the keeper's. Pick every goal.",
                f"Your die (+{shot})",
                f"Keeper's die (+{keeper})",
                lambda own, theirs: f"{shot + own} v {keeper + theirs}",
                lambda own, theirs: beats(shot + own, keeper + theirs),
                "a goal",
            ),
            Tree(
                "Pass first. Your striker must keep the ball, and then score. Pick the path to a "
                "goal.",
                (Branch("Kept", kept, shots), Branch("Tackled", 1 - kept)),
                "a goal",
                ROLLS,
            ),
        ]

    def reply(self) -> list[str]:
        _, striker, defender, keeper = self.cast
        kept, scored = (
            holds_off(defender.defence, striker.defence),
            scores(striker.skill, keeper.defence),
        )
        return [
            "There are two results, but they are not equally likely. What is equally likely is "
            f"each of the 36 ways that two dice can fall, and {self.exact(SHOOT) * ROLLS} of those "
            "make the long shot a goal.",
            "After a pass, two things have to go right, so their chances multiply: "
            f"{over(kept, ROLLS)} × {over(scored, ROLLS)} = {in_full(self.exact(PASS))}. "
            + (
                "Here the better shot is worth the risk of a tackle."
                if self.best() == PASS
                else "Here the better shot is not worth the risk of a tackle."
            ),
        ]


def _chances(
    midfielder: PlayerCard, striker: PlayerCard, defender: PlayerCard, keeper: PlayerCard
) -> tuple[Fraction, Fraction]:
    kept = holds_off(defender.defence, striker.defence)
    return scores(midfielder.skill, keeper.defence), kept * scores(striker.skill, keeper.defence)


def _is_a_dilemma(
    midfielder: PlayerCard, striker: PlayerCard, defender: PlayerCard, keeper: PlayerCard
) -> bool:
    """Neither plan is hopeless or near evens, and a class's results can tell them apart."""
    if striker.skill <= midfielder.skill + 1 or not 0 < scores(striker.skill, keeper.defence) < 1:
        return False
    shoot, pass_first = _chances(midfielder, striker, defender, keeper)
    return (
        min(shoot, pass_first) >= Fraction(1, 7)
        and abs(shoot - HALF) >= Fraction(1, 5)
        and abs(shoot - pass_first) >= Fraction(1, 8)
    )
