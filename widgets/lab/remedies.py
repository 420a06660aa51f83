"""The changes that the lab offers for strong and weak cards, beside their findings."""

from functools import partial
from typing import Any, NamedTuple

from tabletop.engine.game import Game
from tabletop.playtest.experiments.remedies import Remedy, remedy
from tabletop.playtest.report.findings import Finding, Report
from tabletop.support.errors import TabletopError

from ..findings.view import Tools
from .bench import Bench, changes
from .editing import EditPanel
from .keeping import with_players


class _Offer(NamedTuple):
    finding: Finding
    of: Game  # the version that it changes
    remedy: Remedy


class Remedies:
    """An offer stands only for the version that it was checked on."""

    def __init__(self, bench: Bench, edit: EditPanel) -> None:
        self.bench, self.edit = bench, edit
        self.offers: dict[str, _Offer] = {}  # by card
        self.seeking: tuple[Finding, object] | None = None  # and the job that does it

    def find(self, found: Report, finding: Finding) -> None:
        bench, of = self.bench, self.bench.game

        def search(game: Game, bots: object = None, **run: Any) -> Remedy:
            asked = with_players(finding, partial(bench.trained, run["cancel"]))
            return remedy(found, asked, game, **run)

        def keep(offered: Remedy) -> None:
            self.offers[finding.subject] = _Offer(finding, of, offered)

        bench.start(f"Looking for a change to {finding.subject}", search, keep, retrains=True)
        self.seeking = finding, bench.background.job

    def apply(self, finding: Finding) -> None:
        if not (offered := self._standing(finding)):
            raise TabletopError("The game has changed since. Ask for a change again.")
        self.edit.adopt(offered.game)

    def _offer(self, finding: Finding) -> _Offer | None:
        offer = self.offers.get(finding.subject)
        return offer if offer and offer.finding is finding else None

    def _standing(self, finding: Finding) -> Remedy | None:
        offer = self._offer(finding)
        return offer.remedy if offer and not changes(offer.of, self.bench.game) else None

    def _applied(self, finding: Finding) -> Remedy | None:
        offer = self._offer(finding)
        if offer and offer.remedy.change and not changes(offer.remedy.game, self.bench.game):
            return offer.remedy
        return None

    def tools(self, found: Report, finding: Finding) -> Tools:
        offered = self._standing(finding)
        if offered and offered.change:
            return [("apply", "Apply this change", self.apply)]
        if self._applied(finding):
            return []
        return [("remedy", "Suggest a change", partial(self.find, found))]

    def said(self, finding: Finding) -> str:
        background = self.bench.background
        seeking, job = self.seeking or (None, None)
        if seeking is finding and job is background.job and background.busy:
            return "Trying changes to each of its numbers…"
        if applied := self._applied(finding):
            return f"Applied. {applied.text}"
        offered = self._standing(finding)
        return offered.text if offered else ""
