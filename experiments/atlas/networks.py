"""The whole graph of a small board, for networkx and as GraphML."""

import networkx as nx
import numpy as np

from automata.support.errors import InputError
from experiments.atlas.listing import are_proper, list_tilings, shape_counts
from experiments.atlas.walks import list_neighbours, new_walker
from tilepack.budget import Budget
from tilepack.count.diagram import Diagram
from tilepack.plan.graph import TilingGraph
from tilepack.puzzle.packing import Packing

MOST_NODES = 250_000


def check_listable(tilings: int | None) -> None:
    if tilings is None or tilings > MOST_NODES:
        raise InputError(
            f"The board has {'too many' if tilings is None else f'{tilings:,}'} tilings, and the "
            f"whole graph has a limit of {MOST_NODES:,}; --classes gives the graph of solutions."
        )


def whole_network(graph: TilingGraph, diagram: Diagram, budget: Budget) -> "nx.Graph[str]":
    """All tilings, each in one line, joined by pair moves."""
    names: dict[bytes, str] = {}
    network: nx.Graph[str] = nx.Graph()
    walker, moved = new_walker(graph), np.empty((graph.most_edges, graph.tiles), np.int32)
    for block in list_tilings(graph, diagram, budget):
        budget.status = f"Graph: {len(names):,} of {diagram.total:,} tilings"
        counts = shape_counts(graph, block)
        facts = zip(
            np.count_nonzero(counts, axis=1).tolist(), are_proper(counts).tolist(), strict=True
        )
        for tiling, (distinct, proper) in zip(block, facts, strict=True):
            pieces = tuple(map(graph.puzzle.squares_of, tiling.tolist()))
            name = names[tiling.tobytes()] = Packing(graph.board, pieces).line()
            network.add_node(name, distinct=distinct, proper=proper)
            near = (each.tobytes() for each in moved[: list_neighbours(walker, tiling, moved)])
            network.add_edges_from((names[each], name) for each in near if each in names)
    return network
