"""The race in the window: its buttons, and the thread on which it runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from viewer.panels.transport import Transport
from viewer.playing import PlayingScreen
from viewer.race.film import RaceFilm
from viewer.race.race import MOST_LANES, Race, RaceState
from viewer.race.track import Track
from viewer.record.recorder import ask_to_save_or_record
from viewer.shell.controls import Action, Canvas
from viewer.shell.slider import Slider
from viewer.story import pacing
from viewer.story.setup import Setup
from viewer.tiles.dialogs.strategy import ask_for_strategy, option_sliders


class RaceScreen(PlayingScreen):
    title = "Pentomata: race"
    mouse_help = (
        "Every strategy starts from the same board and seed, and takes its steps at the same pace. "
        "Click a name to change that strategy, or drag its slider; the race then starts again. "
        "A tile to go is one that is a duplicate, or not yet full. One race proves little, so try "
        "new seeds, or a batch."
    )

    def __init__(self, race: Race, speed: float = pacing.STORY, *, playing: bool = True) -> None:
        super().__init__(speed, playing)
        self.race, self.state, self._track = race, race.state(), Track()
        self._winners: dict[int, list[int]] = {}
        """By seed: the lanes that came first, since the strategies last changed."""
        self._sliders = self._new_sliders()

    def actions(self) -> Sequence[Action]:
        changes = [self._change(index) for index in range(len(self.state.lanes))]
        return [*super().actions(), *changes]

    def update(self, seconds: float) -> bool:
        tick = self._tick if self.playing else None
        self.worker.keep_time(seconds, tick, flat_out=self.speed == pacing.FLAT_OUT)
        return self._track.pass_time(seconds) or self.playing

    def draw(self, canvas: Canvas) -> None:
        room = self._draw_bars(canvas, "Race", self._score(), f"seed {self.state.setups[0].seed}")
        self._track.draw(canvas, room, self.state, self._draw_controls)

    def _draw_controls(self, canvas: Canvas, row: Rect, index: int) -> None:
        name, slider = self.state.lanes[index].name, next(iter(self._sliders[index]), None)
        if len(self.state.lanes) > 2:
            others = [each for number, each in enumerate(self.state.setups) if number != index]
            remove = Action(f"Remove {name}", partial(self._start, others), icon="close")
            canvas.buttons(row, "right", [remove], labelled=False)
        if slider:
            name = ":".join(
                each for each in name.split(":") if not each.startswith(f"{slider.label}=")
            )
        width = min(canvas.text_width(name) + 23, row.w / canvas.unit - 170 * bool(slider))
        canvas.button(canvas.cut(row, "left", width, 12), replace(self._change(index), label=name))
        if slider:
            slider.draw(canvas, row.move_to(w=min(row.w, canvas.px(240))))

    def _score(self) -> str:
        if len(self._winners) < 2:
            return "Which solves the board in the fewest steps?"
        wins = [index for winners in self._winners.values() for index in winners]
        tally = (f"{each.name} {wins.count(index)}" for index, each in enumerate(self.state.lanes))
        return f"Wins in {len(self._winners)} races: {', '.join(tally)}"

    def _transport(self) -> Transport:
        over = "The race is over. Restart it, or try a new seed." * self.state.is_over
        setups = self.state.setups

        def step() -> None:
            self.playing = False
            self._ask(self.race.step)

        def restart(seed: int) -> None:
            self._start([replace(setup, seed=seed) for setup in setups])

        one_step = Action("Step", step, ("right",), "One step in every lane", "step", over)
        moves, speeds = [self._play_or_pause(over), one_step], self._speeds(self.state.rate)
        return Transport(moves, speeds, self._fresh_starts(restart, setups[0].seed))

    def _top_actions(self) -> list[Action]:
        count, setups = len(self.state.lanes), self.state.setups
        full = f"A race takes at most {MOST_LANES} strategies." * (count == MOST_LANES)

        def save() -> None:
            formats = {".gif": "GIF of the race"}
            ask_to_save_or_record(self.window, "race", formats, lambda: RaceFilm(Race(setups)))

        return [
            Action("Add a strategy", partial(self._choose, count), ("A",), "", "plus", full),
            Action("Save", save, ("ctrl+S",), "Record the race", "save"),
        ]

    def _change(self, index: int) -> Action:
        label, tip = f"Change strategy {index + 1}", "Change this strategy"
        return Action(label, partial(self._choose, index), (str(index + 1),), tip)

    def _choose(self, index: int) -> None:
        current = self.state.lanes[index].name if index < len(self.state.lanes) else ""
        words = "The race starts again."
        ask_for_strategy(self.window, current, words, partial(self._set_strategy, index))

    def _set_strategy(self, index: int, strategy: str) -> None:
        setups = list(self.state.setups)
        setups[index : index + 1] = [replace(setups[0], strategy=strategy)]
        self._start(setups)

    def _new_sliders(self) -> list[list[Slider]]:
        return [
            option_sliders(lane.name, partial(self._set_strategy, index))
            for index, lane in enumerate(self.state.lanes)
        ]

    def _start(self, setups: Sequence[Setup]) -> None:
        def adopt(made: Race) -> None:
            if [each.strategy for each in setups] != [each.strategy for each in self.state.setups]:
                self._winners.clear()
            self.race, self.state, self.playing = made, made.state(), True
            self._sliders = self._new_sliders()

        self.make_anew(partial(Race, setups), adopt)

    def _tick(self, seconds: float) -> None:
        self._ask(partial(self.race.tick, seconds, self.speed))

    def _ask(self, work: Callable[[], object]) -> None:
        race = self.race

        def answer() -> RaceState:
            work()
            return race.state()

        def show(state: RaceState) -> None:
            if race is not self.race:
                return
            before, self.state = self.state, state
            self.playing &= not state.is_over
            if firsts := [n for n, lane in enumerate(state.lanes) if state.rank(lane) == 1]:
                self._winners[state.setups[0].seed] = firsts
            for lane, old in zip(race.lanes, before.lanes, strict=True):
                if lane.failure and not old.outcome:
                    raise lane.failure

        self.worker.submit(answer, show)
