"""A version of a game as one text: its sheets as they were typed, its look and its report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tabletop.bots import NAMES, bot
from tabletop.bots.base import Bot
from tabletop.bots.own import named, own_bot
from tabletop.cards.faces import Face
from tabletop.cards.reading.draft import Draft
from tabletop.cards.reading.keeping import draft_from, draft_json
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.playtest.report.findings import Finding, Report, read_report
from tabletop.support.errors import TabletopError

from ..sheets.memory import packed, unpacked

FORMAT = 2  # the first was the save alone
Load = Callable[[str], Match]


class Version(NamedTuple):
    game: Game  # the last that had no problems
    drafts: Mapping[str, Draft] = {}  # of the sheets that have been touched
    face: Face | None = None
    report: Report | None = None
    baseline: Game | None = None

    def text(self) -> str:
        return packed(
            {
                "format": FORMAT,
                "save": _save(self.game),
                "sheets": {key: draft_json(draft) for key, draft in self.drafts.items()},
                "look": self.face and self.face.rows(),
                "report": self.report and _report_json(self.report),
                "baseline": self.baseline and _save(self.baseline),
            }
        )


def read_version(text: str, load: Load) -> Version:
    def game_in(save: str) -> Game:
        return load(save).game.variant(rules_version=None)

    if text.lstrip().startswith("{"):
        return Version(game_in(text))
    kept = unpacked(text)
    try:
        if kept["format"] > FORMAT:
            raise TabletopError("That version was kept by a newer release. Upgrade to open it.")
        return Version(
            game_in(kept["save"]),
            {key: draft_from(draft) for key, draft in kept["sheets"].items()},
            None if kept["look"] is None else Face.from_rows(kept["look"]),
            kept["report"] and _report_from(kept["report"], load),
            kept["baseline"] and game_in(kept["baseline"]),
        )
    except (LookupError, TypeError, ValueError):
        raise TabletopError("That version is damaged, and cannot be opened.") from None


def _save(game: Game) -> str:
    """Of a match that has not begun, as that holds the whole set-up."""
    return game.start(0).dumps()


@dataclass
class KeptFinding(Finding):
    """One whose bots cannot be made again from their names, as a trained one cannot."""

    save: str = field(default="", repr=False)
    load: Load | None = field(default=None, repr=False)

    def replay(self) -> Match:
        assert self.load
        return self.load(self.save)


def _by_name(game: Game, name: str) -> Bot | None:
    if name.partition(":")[0] in NAMES:
        return bot(name, 0)
    function = own_bot(game, name)
    return bot(function, 0) if function else None


def is_trained(game: Game, player: Bot) -> bool:
    return _by_name(game, player.name) is None


def with_players(finding: Finding, trained: Callable[[], Bot]) -> Finding:
    """The finding with bots that can play. A kept one's trained player has to be trained again."""
    if not isinstance(finding, KeptFinding):
        return finding
    game = finding.example.game
    players = tuple(trained() if is_trained(game, one) else one for one in finding.example.bots)
    return replace(finding, example=finding.example._replace(bots=players))


def _gone(view: Any, moves: Any, rng: Any) -> Any:
    raise TabletopError("The player that this report trained was not kept. Run the report again.")


def _report_json(report: Report) -> Row:
    """Replaying takes a moment, so it is done once for a report."""
    if "as_kept" not in vars(report):
        saves = [
            one.replay().dumps()
            if one.real or any(is_trained(report.game, player) for player in one.example.bots)
            else ""
            for one in report.findings
        ]
        vars(report)["as_kept"] = {"of": _save(report.game), "found": report.json(), "saves": saves}
    return dict(vars(report)["as_kept"])


def _report_from(kept: Row, load: Load) -> Report:
    game, stored = load(kept["of"]).game, kept["found"]
    rows = [row | {"replay": row["replay"] | {"bots": []}} for row in stored["findings"]]
    report = read_report(game, stored | {"findings": rows})
    findings = []
    for one, row, save in zip(report.findings, stored["findings"], kept["saves"], strict=True):
        names = row["replay"]["bots"]
        bots = tuple(_by_name(game, name) or bot(named(_gone, name), 0) for name in names)
        one.example = one.example._replace(bots=bots)
        one.real = load(save) if save and not names else None
        findings.append(KeptFinding(**vars(one), save=save, load=load) if save and names else one)
    report.findings = findings
    vars(report)["as_kept"] = kept
    return report
