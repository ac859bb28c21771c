import numpy as np
import pytest

from automata.text.reading import read_board
from strategies.walking import first_solution
from tests.strategies.builtin.test_balance import assert_solved
from tilepack.budget import Budget, OutOfBudget


@pytest.mark.parametrize(
    ("board", "size"), [("8x24", 6), pytest.param("heptominoes", 7, marks=pytest.mark.slow)]
)
def test_the_answer_is_the_same_for_any_number_of_jobs(board, size):
    answers = {first_solution(read_board(board, size), Budget(), jobs) for jobs in (1, 3)}
    (answer,) = answers
    assert_solved(answer)


def test_placed_tiles_stay():
    solution = first_solution(read_board("hexominoes"), Budget(), 1)
    start = solution.with_loose(np.indices(solution.grid.shape)[0] < 12)
    placed = {tile for tile in start.tiles if tile.shape}
    answer = first_solution(start, Budget(), 2)
    assert placed and placed <= set(answer.tiles) and not answer.frozen()
    assert_solved(answer)


def test_it_ends_when_no_run_can_start_or_the_time_is_up():
    assert first_solution(read_board("1x12", 6), Budget(), 2) is None
    with pytest.raises(OutOfBudget):
        first_solution(read_board("14x15", 6), Budget(seconds=0.1), 2)
