"""The atlas and its graphs as Python calls."""

import networkx as nx

from automata.support.checks import check_time
from automata.support.errors import PentomataError
from automata.text.reading import Board
from experiments.atlas.survey import Atlas, Survey, board_graph
from tilepack.budget import Budget

DEFAULT_SECONDS = 300.0


def atlas(
    board: Board,
    *,
    size: int | None = None,
    moves: str = "any",
    distances: bool = False,
    time: float = DEFAULT_SECONDS,
) -> Atlas:
    """Count a board's tilings, and find out from which of them moves lead to a proper one."""
    return _surveyed(board, size, moves, time, distances=distances).atlas


def tiling_graph(
    board: Board, *, size: int | None = None, moves: str = "any", time: float = DEFAULT_SECONDS
) -> "nx.Graph[str]":
    """All tilings of a small board, each in one line, joined by pair moves."""
    survey = _surveyed(board, size, moves, time, network=True)
    if survey.network is None and survey.atlas.shortfalls:
        raise PentomataError(survey.atlas.shortfalls[-1])
    return survey.network or nx.Graph()


def solution_graph(
    board: Board, *, size: int | None = None, moves: str = "any", time: float = DEFAULT_SECONDS
) -> "nx.MultiGraph[str]":
    """The unique solutions, joined by transformations. Links left when time is up have no plan."""
    survey = _surveyed(board, size, moves, time, classes=True)
    if survey.classes is None and survey.atlas.shortfalls:
        raise PentomataError(survey.atlas.shortfalls[-1])
    return survey.classes.network() if survey.classes else nx.MultiGraph()


def _surveyed(board: Board, size: int | None, moves: str, time: float, **wanted: bool) -> Survey:
    check_time(time)
    survey = Survey(board_graph(board, size, moves), Budget.of_time(time), **wanted)
    survey.run()
    return survey
