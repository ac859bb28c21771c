"""The compiled life of a run: form, take steps, and end with an outcome."""

from typing import NamedTuple

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import call_at
from automata.model.events import Kind
from automata.rules.formation import begin_formation
from automata.rules.recording import log_step
from automata.rules.state import Activity, Outcome, Stage, State
from automata.rules.tallies import is_proper, tally_step

NOWHERE = 0


class Program(NamedTuple):
    """The addresses of a strategy's parts. One that is written in Python has no `take_steps`."""

    continue_formation: int
    take_steps: int
    memory: int


@kernel
def advance(state: State, program: Program) -> None:
    """Go on until the fuel is spent, the run ends, or a step is due that only Python can take."""
    status = state.status
    while status.outcome == Outcome.RUNNING and status.fuel > 0:
        if status.activity == Activity.FORMING:
            call_at(program.continue_formation, (state,))
        elif status.stage == Stage.UNSTARTED:
            status.stage = Stage.FIRST_FORMATION
            if program.continue_formation != NOWHERE:
                begin_formation(state)
        elif status.stage == Stage.FIRST_FORMATION:
            _begin_steps(state)
        elif program.take_steps != NOWHERE:
            call_at(program.take_steps, (state, program.memory))
        else:
            return


@inlined
def may_go_on(state: State) -> bool:
    return state.status.fuel > 0 and state.status.outcome == Outcome.RUNNING


@inlined
def end_step(state: State) -> None:
    last_event = state.status.last_event
    tally_step(state)
    log_step(state)
    _judge(state, last_event != Kind.REJECT and last_event != Kind.UNDO and last_event != Kind.STEP)


@inlined
def give_up(state: State) -> None:
    """No step is possible."""
    state.status.outcome = Outcome.PROPER if is_proper(state) else Outcome.STUCK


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
        status.outcome = Outcome.STUCK
    else:
        _judge(state, True)
    status.stage, status.activity, status.last_event = Stage.STEPPING, Activity.IDLE, Kind.STEP


@inlined
def _judge(state: State, moved: bool) -> None:
    status = state.status
    if status.steps >= status.limit:
        status.outcome = Outcome.LIMIT
    if is_proper(state):
        status.proper_visits += moved
        if not status.keep_going:
            status.outcome = Outcome.PROPER
