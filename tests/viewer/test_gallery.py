"""The gallery of solutions, driven through the window's events."""

import numpy as np
import pytest

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.text.reading import read_board
from tests.viewer.driving import User
from viewer.gallery.screen import GalleryScreen


@pytest.fixture
def visit():
    users = []

    def visit(position, work_on=None):
        screen = GalleryScreen(position, work_on)
        users.append(User(screen))
        return users[-1], screen

    yield visit
    for user in users:
        user.window.close()


def test_solutions_are_counted_numbered_and_reached_by_mouse_and_keys(visit):
    taken = []
    user, gallery = visit(read_board("4x5"), taken.append)
    assert (len(gallery.catalogue.unique), gallery.catalogue.total) == (50, 200)
    user.click("3")
    user.press("right")
    assert gallery.exhibit.number == 3
    user.press("G")
    user.enter(51)
    assert "from 1 to 50" in user.window.dialog.error
    user.press("backspace")
    user.press("backspace")
    user.enter(50)
    assert user.spot("50") and gallery.exhibit.number == 49
    user.press("Y")
    assert "Solve the board" in user.window.notice
    user.press("return")
    assert taken == [gallery.exhibit.tiling] and taken[0].proper


def test_your_solution_has_the_number_of_its_mirror_image(visit):
    user, gallery = visit(read_board("4x5"))
    user.click("8")
    mirrored = Tiling(np.fliplr(gallery.exhibit.tiling.grid))
    _, yours = visit(mirrored.with_frozen(mirrored.grid == mirrored.grid[0, 0]))
    assert (yours.yours, yours.exhibit.tiling) == (7, mirrored)


def test_a_relative_is_reached_by_pair_moves_that_are_played(visit):
    user, gallery = visit(read_board("4x5"))
    while not any(len(each.changed) > 2 for each in gallery.exhibit.relatives):
        user.press("right")
    start, relatives = gallery.exhibit.tiling, gallery.exhibit.relatives
    index, relative = next((n, each) for n, each in enumerate(relatives) if len(each.changed) > 2)
    assert relative.changed == set(relative.tiling.tiles) - set(start.tiles)
    user.press(str(index + 1))
    shown = [set(start.tiles)]
    while gallery.exhibit.number != relative.number:
        if (tiles := set(gallery.scene.position.tiles)) != shown[-1]:
            assert len(tiles - shown[-1]) == 2
            shown.append(tiles)
        user.wait(0.4)
    assert len(shown) > 2 and shown[-1] == set(relative.tiling.tiles)


def test_a_board_without_a_gallery_says_why(visit):
    assert visit(read_board("2x5"))[1].message == "This board has no solution."
    with pytest.raises(InputError, match="up to 16 tiles; this one holds 24"):
        visit(read_board("10x12"))


@pytest.mark.slow
def test_6x10_has_2339(visit):
    catalogue = visit(read_board("6x10"))[1].catalogue
    assert (len(catalogue.unique), catalogue.total) == (2339, 9356)
