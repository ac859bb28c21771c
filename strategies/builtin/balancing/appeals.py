"""How much a tile appeals to `balance`, in + - * and /, which every platform rounds alike."""

from enum import IntEnum

from automata.jit.compiled import inlined
from automata.jit.intrinsics import unsigned
from automata.rules.state import State
from strategies.builtin.balancing.memory import Memory, Phase, most_copies

# For each step of a round:
_NEED_RATE = 0.0007
_GLUT_RATE = 0.06
_RECOVERY_RATE = 0.002

_MOST_RECOVERY = 0.2
_HOLE_HARDNESS = 1e6
_LEAST_APPEAL = 0.003
_GREATEST_APPEAL = 1e60


class Copy(IntEnum):
    UNCOUNTED = 0
    WANTED = 1
    UNWANTED = 2


@inlined
def room_for_copies(state: State, memory: Memory) -> int:
    """How many of a shape are wanted."""
    return state.census.quota + (memory.shapes_over_quota < memory.spare)


@inlined
def appeal_of(memory: Memory, shape: int, counted: bool, room: int) -> float:
    """Of one more tile."""
    copy = counted * (1 + (memory.copies[unsigned(shape)] >= room))
    return float(memory.appeal[unsigned(copy), unsigned(shape)])


@inlined
def forget_appeals(state: State, memory: Memory) -> None:
    for shape in range(state.census.shapes):
        memory.ease[shape] = 0.5  # so that it is never 0
        memory.hardness[shape] = _HOLE_HARDNESS if memory.has_hole[shape] else 1.0
        memory.appeal[Copy.UNCOUNTED.value, shape] = memory.appeal[Copy.UNWANTED.value, shape] = 1.0
    favour_hard_shapes(state, memory)


@inlined
def measure_ease(state: State, memory: Memory) -> None:
    """A shape is easy if it turns up often while nothing is asked for."""
    memory.lacks_shape_with_hole = False
    for shape in range(state.census.shapes):
        memory.ease[shape] += state.census.copies[shape] - memory.copies[shape]
        is_short = memory.copies[shape] < state.census.quota
        memory.lacks_shape_with_hole |= is_short & memory.has_hole[shape]


@inlined
def judge_hardness(state: State, memory: Memory) -> None:
    """The easiest shape has hardness 1, and the eases become shares."""
    total = greatest = 0.0
    for shape in range(state.census.shapes):
        total, greatest = total + memory.ease[shape], max(greatest, memory.ease[shape])
    for shape in range(state.census.shapes):
        if not memory.has_hole[shape]:
            memory.hardness[shape] = greatest / memory.ease[shape]
        memory.ease[shape] /= total
    memory.lacks_shape_with_hole = False


@inlined
def favour_hard_shapes(state: State, memory: Memory) -> None:
    """The sweep is greedy for what would be hard to place later, and the finish is less so."""
    for shape in range(state.census.shapes):
        hardness = memory.hardness[shape]
        if memory.phase == Phase.FINISH:
            appeal = (1 + state.census.shapes / 2) * hardness * hardness * hardness
        else:
            appeal = hardness * max(state.census.quota - memory.copies[shape], 1)
            appeal *= appeal
            appeal *= appeal
            appeal *= appeal
        memory.appeal[Copy.WANTED.value, shape] = appeal


@inlined
def follow_needs(state: State, memory: Memory, steps: int) -> None:
    """Short shapes gain appeal at the cost of easy ones. If all gained, the walk would freeze."""
    shapes, quota, wanted = (
        state.census.shapes,
        state.census.quota,
        memory.appeal[Copy.WANTED.value],
    )
    short = 0
    for shape in range(shapes):
        short += memory.copies[shape] < quota
    for shape in range(shapes):
        need = (memory.copies[shape] < quota) - short * memory.ease[shape]
        grown = wanted[shape] * (1 + steps * _NEED_RATE * need)
        wanted[shape] = max(1.0, min(grown, _GREATEST_APPEAL))


@inlined
def follow_gluts(state: State, memory: Memory, steps: int) -> None:
    """A duplicate loses appeal while it lasts, which keeps it from coming straight back."""
    unwanted, most = memory.appeal[Copy.UNWANTED.value], most_copies(state, memory)
    fall, rise = 1 / (1 + steps * _GLUT_RATE), 1 + min(steps * _RECOVERY_RATE, _MOST_RECOVERY)
    for shape in range(state.census.shapes):
        changed = unwanted[shape] * (fall if memory.copies[shape] > most else rise)
        unwanted[shape] = max(_LEAST_APPEAL, min(changed, 1.0))
