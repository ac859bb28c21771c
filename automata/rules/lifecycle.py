"""The compiled life of a run: form, take steps, and end with an outcome."""

from typing import NamedTuple

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import call_at, copy_memory
from automata.jit.randomness import seed_stream
from automata.jit.records import Array
from automata.model.events import Kind
from automata.model.outcome import Outcome
from automata.rules.formation import begin_formation
from automata.rules.recording import log_step
from automata.rules.state import Activity, Stage, State
from automata.rules.tallies import duplicates, is_proper, tally_step

NOWHERE = 0


class Program(NamedTuple):
    """The addresses of a strategy's parts. One that is written in Python has no `take_steps`."""

    continue_formation: int
    take_steps: int
    memory: int


@kernel
def begin_afresh(state: State) -> None:
    """Drop whatever was under way, so that `advance` starts again from the present position."""
    state.life.stage, state.life.outcome = Stage.UNSTARTED, Outcome.RUNNING
    state.status.activity = Activity.IDLE


@kernel
def advance(state: State, program: Program) -> None:
    """Go on until the fuel is spent, the run ends, or a step is due that only Python can take."""
    life = state.life
    while life.outcome == Outcome.RUNNING and state.status.fuel > 0:
        if state.status.activity == Activity.FORMING:
            call_at(program.continue_formation, (state,))
        elif life.stage == Stage.UNSTARTED:
            life.stage = Stage.FIRST_FORMATION
            if program.continue_formation != NOWHERE:
                begin_formation(state)
        elif life.stage == Stage.FIRST_FORMATION:
            _begin_steps(state)
        elif program.take_steps != NOWHERE:
            call_at(program.take_steps, (state, program.memory))
        else:
            return


@inlined
def refuel(state: State, fuel: int) -> None:
    state.status.fuel = fuel


@inlined
def may_go_on(state: State) -> bool:
    return state.status.fuel > 0 and state.life.outcome == Outcome.RUNNING


@inlined
def end_step(state: State) -> None:
    last_event = state.status.last_event
    tally_step(state)
    log_step(state)
    _judge(state, last_event != Kind.REJECT and last_event != Kind.UNDO and last_event != Kind.STEP)


@inlined
def give_up(state: State) -> None:
    """No step is possible."""
    end_run(state, Outcome.PROPER if is_proper(state) else Outcome.STUCK)


@inlined
def end_run(state: State, outcome: int) -> None:
    state.life.outcome = outcome


@kernel
def end_python_step(state: State, stuck: bool) -> None:
    if stuck:
        give_up(state)
    else:
        end_step(state)


@inlined
def _begin_steps(state: State) -> None:
    status = state.status
    if status.activity == Activity.FORMATION_FAILED:
        state.life.outcome = Outcome.STUCK
    else:
        _judge(state, True)
    state.life.stage, status.activity, status.last_event = Stage.STEPPING, Activity.IDLE, Kind.STEP


@inlined
def _judge(state: State, moved: bool) -> None:
    life = state.life
    if life.steps >= life.limit:
        life.outcome = Outcome.LIMIT
    if duplicates(state) < state.recorder.pause_below:
        state.status.fuel = 0
    if is_proper(state):
        life.proper_visits += moved
        if not life.keep_going:
            life.outcome = Outcome.PROPER


@inlined
def restart(state: State, live: tuple[Array, ...], start: tuple[Array, ...], seed: int) -> None:
    """Begin another run, by copying memory as it was at the start over the live memory."""
    for slot in range(state.lists.pairs):
        state.pair_slots[state.pairs[slot]] = 0
    for part in range(len(live)):
        copy_memory(live[part].ctypes.data, start[part].ctypes.data, len(live[part]))
    seed_stream(state.status.stream, seed)
