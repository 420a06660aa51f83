"""What a device must not have been told."""

import json
from collections import defaultdict


class Knowledge:
    """The names of the cards that each seat has ever been shown, in a view or in its log."""

    def __init__(self):
        self.seen = defaultdict(set)
        self.steps = []

    def catch_up(self, match):
        names = {card.name for card in match.state.all_cards()}
        for made, step in enumerate(match.steps):
            if any(step is known for known in self.steps):
                continue
            self.steps.append(step)
            past = match.rewound(made)
            for seat in (None, *range(match.game.players)):
                told = json.dumps([past.view(seat), past.log(seat, made)], ensure_ascii=False)
                self.seen[seat] |= {name for name in names if name in told}

    def kept_from(self, seat):
        """As they would stand in a frame, inside a message: in quotes, or at a sentence's end."""
        names = set().union(*self.seen.values()) - self.seen[seat]
        return {form for name in names for form in (f'\\"{name}\\"', f" {name}.")}
