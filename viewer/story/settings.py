"""Which settings go with a new board, and which stay behind."""

from dataclasses import replace

from automata.model.formation import Formation
from automata.model.tiling import Tiling
from automata.text.named_boards import NAMED_BOARDS
from strategies.challenges import Challenge
from strategies.registry import DEFAULT_STRATEGY
from strategies.running.options import RunOptions
from viewer.story.setup import Setup


def on_board(old: Setup, board: Tiling) -> Setup:
    """A whole set brings its strategy and the usual options, and takes the strategy away again."""
    new = old.on(board)
    if strategy := _strategy_of_board(new):
        return replace(new, strategy=strategy, options=RunOptions().on(board))
    if _strategy_of_board(old) == old.strategy:
        new = replace(new, strategy=DEFAULT_STRATEGY)
    names_other_shapes = (
        board.size != old.board.size and Formation.of(old.options.formation).fragile
    )
    return new.with_options(formation="") if names_other_shapes else new


def for_challenge(old: Setup, challenge: Challenge) -> Setup:
    """It is played by the usual rules, whatever was set before."""
    usual = replace(old, strategy=DEFAULT_STRATEGY, options=RunOptions())
    return replace(usual.on(challenge.start), challenge=challenge, waits=True)


def _strategy_of_board(setup: Setup) -> str | None:
    named = NAMED_BOARDS.get(setup.board_name or "")
    return named.strategy if named else None
