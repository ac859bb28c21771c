"""A case of a batch, and the parameters that its texts spell out."""

from typing import NamedTuple

from automata.model.formation import formation_values
from automata.support.errors import InputError
from strategies.registry import Spec, parse_strategy


class Case(NamedTuple):
    """One board with one strategy and one rule of formation."""

    board: str
    strategy: str
    formation: str = ""
    wrap: str = "none"

    @property
    def spec(self) -> Spec:
        """The strategy's text, taken apart if it can be. That of a Python object is just a name."""
        try:
            return parse_strategy(self.strategy)
        except InputError:
            return Spec("", self.strategy, {})

    @property
    def formation_options(self) -> dict[str, str]:
        return formation_values(self.formation)

    @property
    def rule(self) -> str:
        """All but the board, for headings."""
        return ", ".join(filter(None, (self.strategy, self.formation)))
