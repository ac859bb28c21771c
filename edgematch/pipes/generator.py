"""Pipes puzzles with a known solution."""

from collections import Counter
from fractions import Fraction
from numbers import Real

from automata.jit.randomness import Random
from automata.support.errors import InputError
from edgematch.grid import Square, joins_of, neighbour, opposite, read_size, squares_of
from edgematch.pipes.board import BOARD_SIDES, Board
from edgematch.pipes.solvers import Solver

_PORTIONS_FOR_A_PROOF = 4


def generate(size: str, clues: float, unique: bool, seed: int) -> Board:
    """`clues` is the percentage of the tiles that stay on the grid."""
    rows, cols = read_size(size, BOARD_SIDES)
    check_percentage(clues)
    random = Random.seeded(seed)
    solution = _network(rows, cols, random)
    kept = random.sample(solution.squares, Fraction(str(clues)) * rows * cols // 100)
    while unique and (doubtful := _doubtful_squares(solution.keeping(kept), solution, random)):
        kept += doubtful
    return solution.keeping(kept)


def check_percentage(clues: float) -> None:
    if isinstance(clues, bool) or not isinstance(clues, Real) or not 0 <= float(clues) <= 100:
        raise InputError(f"The clues are a percentage from 0 to 100, not {clues!r}.")


def _network(rows: int, cols: int, random: Random) -> Board:
    """Every link at first. Each in turn is then cut, if both of its ends keep two others."""
    tiles = dict.fromkeys(squares_of(rows, cols), 0)
    links = [
        ((square, side), (neighbour(square, side), opposite(side)))
        for square, side in joins_of(rows, cols)
    ]
    for link in links:
        for square, side in link:
            tiles[square] |= 1 << side
    random.shuffle(links)
    for link in links:
        if all(tiles[square].bit_count() > 2 for square, _ in link):
            for square, side in link:
                tiles[square] ^= 1 << side
    return Board(rows, cols, tiles, Counter())


def _doubtful_squares(puzzle: Board, solution: Board, random: Random) -> list[Square]:
    """Squares to give away next: none if the puzzle has only this solution."""
    solver = Solver(puzzle, "smart", keep=2)
    for _ in range(_PORTIONS_FOR_A_PROOF):
        if not solver.finished:
            solver.advance()
    blanks = puzzle.blanks
    for rival in solver.found:
        if differences := [at for at in blanks if rival.placed[at] != solution.placed[at]]:
            return [random.choice(differences)]
    return [] if solver.finished else random.sample(blanks, 1 + len(blanks) // 100)
