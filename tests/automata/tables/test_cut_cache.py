from random import Random

import pytest

from automata.jit.compiled import kernel
from automata.tables.cut_cache import cached_cuts, new_cut_cache
from automata.tables.geometry import build_geometry
from automata.tables.orientations import all_orientations, orientation_numbers
from automata.tables.shapes import fixed_polyominoes, neighbours, normalised
from tests import naive


@kernel
def look_up(cache, geometry, first, second, down, right):
    return cached_cuts(cache, geometry, first, second, down, right)


def laid(squares, anchor, index=0):
    """With its square of this index on the anchor."""
    down, right = anchor[0] - squares[index][0], anchor[1] - squares[index][1]
    return frozenset((row + down, col + right) for row, col in squares)


def random_pairs(size, count):
    """Half are of the flattest tiles, which reach farthest from the pair's first square."""
    random, every = Random(size), fixed_polyominoes(size)
    flat = [squares for squares in every if squares[-1][0] < 2]
    while count:
        choices = random.choice([every, flat])
        one = laid(random.choice(choices), (0, 0))
        touching = random.choice(neighbours(random.choice(sorted(one))))
        other = laid(random.choice(choices), touching, random.randrange(size))
        if not one & other:
            count -= 1
            yield sorted([one, other], key=min)


def cuts_found(cache, size, first, second):
    numbers, (top, left) = orientation_numbers(size), min(first)
    pair = numbers[normalised(first)], numbers[normalised(second)]
    shift = min(second)[0] - top, min(second)[1] - left
    start, count = look_up(cache, build_geometry(size, 20), *pair, *shift)
    return [
        frozenset(
            {
                laid(all_orientations(size)[cut.first], (top, left)),
                laid(
                    all_orientations(size)[cut.second], (top + int(cut.down), left + int(cut.right))
                ),
            }
        )
        for cut in cache.cuts[start : start + count]
    ]


@pytest.mark.parametrize("size", [7, 8])
def test_the_cuts_are_those_of_a_plain_search(size):
    caches, total = {moves: new_cut_cache(size, moves, 1) for moves in ("any", "exchange")}, 0
    for first, second in random_pairs(size, 200):
        pair = frozenset({first, second})
        for moves in caches:
            expected = naive.moves(pair, size, moves == "exchange").get(pair, set())
            found = cuts_found(caches[moves], size, first, second)
            assert (set(found), len(found)) == (expected, len(expected))
            total += len(found)
    assert total > 200


def test_a_cache_that_overflows_gives_the_same_answers():
    roomy = new_cut_cache(7, "any", 100)
    tiny = new_cut_cache(7, "any", 1)
    tiny = tiny._replace(slots=tiny.slots[:64])
    for pair in [*random_pairs(7, 150)] * 3:
        assert cuts_found(tiny, 7, *pair) == cuts_found(roomy, 7, *pair)
    assert tiny.stored[0] > 2 * roomy.stored[0] > 4 * 64
