"""The two kinds of strategy: one written in Python, and one that is compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from automata.jit.records import Array, Flag, Record
from automata.model.kit import Kit

if TYPE_CHECKING:
    from automata.engine import Engine
    from automata.model.rules import Rules
    from automata.model.tiling import Tiling
    from strategies.running.run import Run


DEFAULT_LIMIT = 1_000_000

Prepared = tuple[Callable[..., None], Record]


class BaseStrategy:
    """What every strategy says about itself."""

    forms_first: ClassVar[bool] = True
    """Whether loose squares are formed into tiles before the first step."""

    needs_whole_tiles: ClassVar[bool] = True
    """Whether a start is refused if its squares cannot be shared out among full tiles."""

    needs_flat_board: ClassVar[bool] = False
    """Whether a wrapped board is refused."""

    seeks_goal: ClassVar[bool] = True
    """Whether it aims at anything beyond formation."""

    places_pieces: ClassVar[bool] = False
    """Whether it lays whole pieces on loose squares, so that their number measures progress."""

    takes_kit: ClassVar[bool] = False
    """Whether it has the piece options of `solve`."""

    is_exhaustive: ClassVar[bool] = False
    """Whether it has tried everything when it is stuck."""

    places_large_sets: ClassVar[bool] = False
    """Whether it finds proper tilings where there are hundreds of shapes."""

    leaves_tiles_unfinished: ClassVar[bool] = False
    """Whether its tiles are seldom all full, so that the shapes present measure progress."""

    is_local: ClassVar[bool] = False
    """Whether all its tiles act at once, each by what it sees, so that a step is a generation."""

    def __init__(self, **options: object) -> None:
        vars(self).update(options)

    def check_start(self, start: Tiling) -> None:
        """Raise an `InputError` for a start position that this strategy cannot work on."""

    def own_kit(self, size: int) -> Kit | None:
        """The pieces that its options list, if any, whether or not they suit a board."""
        return None

    def kit_for(self, start: Tiling) -> Kit:
        """The pieces that a run from this start is to end with."""
        return Kit.proper(start.size, start.squares // start.size)

    def default_limit(self, start: Tiling) -> int:
        """The most steps, where the user sets no limit."""
        return DEFAULT_LIMIT

    def new_engine(self, start: Tiling, rules: Rules, limit: int, keep_going: bool) -> Engine:
        from automata.engine import Engine

        return Engine(start, rules, limit, keep_going)


class Strategy(BaseStrategy):
    """Derive from this and write `step`.

    Options are the class's plain attributes, or the arguments of its `__init__`. Each run works on
    a copy of its own, so attributes can remember things from step to step.
    """

    def step(self, run: Run) -> None:
        """Take one step, drawing from `run.random`. Raise `Stuck` if none is possible."""
        raise NotImplementedError("a strategy needs a method step(self, run)")


class CompiledStrategy(BaseStrategy):
    """A frozen dataclass whose fields are its options, and a kernel that takes its steps."""

    makes_pair_moves: ClassVar[bool] = False
    least_limit: ClassVar[int] = 0

    def needs(self, memory: Any) -> Array | None:
        """By shape, how badly it is wanted, from 0 to 1, if the strategy keeps such a measure."""
        return None

    def attributes_in(self, memory: Any) -> dict[str, object]:
        """The present values of those attributes that the kernel keeps in its memory."""
        return {}

    def prepare(self, start: Tiling) -> Prepared:
        """The kernel `take_steps(state, memory)`, and its memory at the start of a run.

        The kernel returns when `may_go_on` is false, or when it has begun a formation. It calls
        `end_step` after each step, and `give_up` if none is possible.
        """
        raise NotImplementedError

    def describe_failure(self, error: Exception, memory: Any) -> str | None:
        """If an error came from a user's code in the kernel: what it was, and on which line."""
        return None


class NoMemory(Record):
    """For a strategy that remembers nothing. A record cannot be empty."""

    unused: Flag
