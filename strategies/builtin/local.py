"""`local`: all tiles act at once, each by what it sees. The rule is `automata/local/bidding.py`."""

from dataclasses import dataclass

from automata.local.bidding import make_bids
from automata.local.crew import Rule
from automata.local.sight import survey
from strategies.base import NoMemory
from strategies.synchronous import Synchronous


@dataclass(frozen=True)
class Local(Synchronous):
    sight: int | None = None
    drift: float = 1.0
    t: float = 0.3

    def __post_init__(self) -> None:
        self.settings(0).check()

    def rule(self) -> Rule:
        return Rule(make_bids, survey, NoMemory.new())
