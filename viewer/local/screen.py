"""A local run in the window: its controls, and the thread on which it runs."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from automata.tables.shapes import Square
from automata.text.reading import read_board
from viewer.board.steering import moved_from, steer, zoom_actions
from viewer.local.explaining import SMALLEST_EXPLAINED
from viewer.local.film import FILM_PACE, LocalFilm
from viewer.local.history import History, Moment, Script, Sight
from viewer.local.stage import Stage, draw_decay
from viewer.panels.transport import Transport
from viewer.panels.words import draw_caption
from viewer.playing import PlayingScreen
from viewer.record.recorder import ask_to_save_or_record
from viewer.shell.controls import Action, Canvas, Point
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.saving import typed_path
from viewer.shell.slider import Slider
from viewer.story import pacing
from viewer.story.setup import Setup
from viewer.tiles.dialogs.strategy import KNOWN_OPTIONS, ask_for_strategy, suited_to
from viewer.ways import Ways

_BOARDS = "6x10", "20x30", "60x100", "200x300", "800x1250", "1000x1000"
_FORMATS = {".txt": "Position", ".png": "PNG", ".gif": "GIF so far"}
_BRUSH_PIXELS, _WIDEST_BRUSH, _WORK_SECONDS = 12, 30, 0.014


class LocalScreen(PlayingScreen):
    title = "Pentomata: local"
    mouse_help = (
        "Drag across the board to dissolve tiles, and watch the wound heal. The wheel zooms, and "
        "the right button pans. From close by, point at a tile to see what it sees. A change by "
        "hand replaces whatever came after that generation."
    )
    _timeline: Slider
    _pointed: Square | None

    def __init__(
        self, history: History, ways: Ways, speed: float = pacing.STORY, *, playing: bool = True
    ) -> None:
        self._ways, self._is_wounding = ways, False
        self._adopt((history, history.moment()))
        super().__init__(speed, playing)

    @property
    def busy(self) -> bool:
        return super().busy or self._goal is not None

    def update(self, seconds: float) -> bool:
        is_running = self.playing and not self.moment.outcome
        self._stage.now += seconds
        if not (is_running or self.worker.busy):
            self._ask_for_the_latest()
        tick = self._tick if is_running else None
        self.worker.keep_time(seconds, tick, flat_out=self._stage.is_far)
        return self.camera.pass_time(seconds) or is_running or self._stage.is_moving

    def handle(self, event: pygame.Event) -> None:
        point = self.window.pointer
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_wounding = self.camera.view.collidepoint(point)
            self._brush(point, point)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._is_wounding = False
        elif not steer(self.camera, event, point) and event.type == pygame.MOUSEMOTION:
            self._brush(moved_from(event), point)

    def _brush(self, start: Point, end: Point) -> None:
        if not self._is_wounding:
            return
        reach = min(int(_BRUSH_PIXELS / self.camera.scale), _WIDEST_BRUSH)
        span = range(-reach, reach + 1)
        brush = [
            (down, right) for down in span for right in span if math.hypot(down, right) <= reach
        ]
        path = self.camera.squares_along(start, end)[:: max(reach, 1)]
        self._wound |= {(row + down, col + right) for row, col in path for down, right in brush}

    def draw(self, canvas: Canvas) -> None:
        moment, stage, setup = self.moment, self._stage, self.history.setup
        words = f"{setup.board.squares:,} squares organise themselves"
        room = self._draw_bars(canvas, setup.strategy_name, words, f"seed {setup.seed}")
        self._timeline.high = max(moment.reach, 2)
        self._timeline.draw(canvas, canvas.cut(room, "bottom", 26, 4))
        side, caption_room = canvas.cut(room, "right", 290, 16), canvas.cut(room, "bottom", 44, 6)
        pointed = canvas.pointer if room.collidepoint(canvas.pointer) else None
        is_near = self.camera.scale >= SMALLEST_EXPLAINED and not self._is_wounding
        is_slow = not self.playing or moment.outcome or moment.bids is not None
        self._pointed = self.camera.square_at(pointed) if pointed and is_near and is_slow else None
        caption = stage.draw_board(canvas, room, moment, self._pointed and self._sight)
        draw_caption(canvas, caption_room, caption)
        self._draw_sliders(canvas, canvas.cut(side, "bottom", 112, 10))
        if stage.is_far:
            stage.draw_close_up(canvas, canvas.cut(side, "bottom", 170, 10), moment, pointed)
        draw_decay(canvas, side, moment)

    def _draw_sliders(self, canvas: Canvas, rect: Rect) -> None:
        canvas.panel(rect)
        rows = canvas.grid(canvas.inset(rect, 12, 8), 1, len(self._sliders))
        for slider, row in zip(self._sliders, rows, strict=True):
            slider.draw(canvas, row, 40)

    def _transport(self) -> Transport:
        setup = self.history.setup
        now = self.moment.generation if self._goal is None else self._goal
        first = "This is the start." * (now == 0)
        last = "The run has ended. Drag across the board to wake it." * bool(self.moment.outcome)
        back = Action("Back", partial(self._go, now - 1), ("left",), "", "back", first)
        step = Action("Step", partial(self._go, now + 1), ("right",), "", "step", last)
        slow_down = partial(setattr, self, "speed", pacing.EXPLAINED)
        explain = Action("Explain", slow_down, ("E",), "Slowly, with every bid in view", "hint")

        def restart(seed: int) -> None:
            # What the sliders were set to holds from the start.
            tuned = self.moment.settings._asdict()
            script = {0: [lambda engine: engine.tune(**tuned)]} if self._was_tuned else {}
            self._start(lambda: replace(setup, seed=seed), script)

        others = [explain, *self._fresh_starts(restart, setup.seed)]
        moves = [back, self._play_or_pause(), step]
        return Transport(moves, self._speeds(self.moment.rate), others)

    def _corner_actions(self) -> list[Action]:
        return zoom_actions(self.camera)

    def _top_actions(self) -> list[Action]:
        return [
            Action("Board", self._ask_for_board, ("B",), icon="gallery"),
            Action("Strategy", self._ask_for_strategy, ("M", "T"), icon="plan"),
            Action("Save", self._ask_to_save, ("ctrl+S",), icon="save"),
        ]

    def _ask_for_board(self) -> None:
        setup = self.history.setup

        def choose(board: str) -> None:
            self._start(
                lambda: setup.on(read_board(typed_path(board), setup.board.size, huge=True))
            )

        choices = [Action(each, partial(choose, each)) for each in _BOARDS]
        entry = Entry(f"{setup.board.rows}x{setup.board.cols}", choose)
        self.window.ask(Dialog("Board", "Choose one, or type ROWSxCOLS or a file.", choices, entry))

    def _ask_for_strategy(self) -> None:
        setup = self.history.setup

        def choose(text: str) -> None:
            chosen = setup if text == setup.strategy_name else replace(setup, strategy=text)
            if chosen.traits.is_local:
                self._start(lambda: chosen)
            else:
                self._ways.play(chosen)

        ask_for_strategy(
            self.window, setup.strategy_name, "The run starts again.", choose, suited_to(setup)
        )

    def _ask_to_save(self) -> None:
        def write(path: Path) -> None:
            self._ways.save(self.moment.position.tiling(), path)

        def film() -> LocalFilm:
            return LocalFilm(History(setup, script, FILM_PACE), end=reach or math.inf)

        setup, script, reach = self.history.setup, dict(self.history.script), self.moment.reach
        ask_to_save_or_record(self.window, "local", _FORMATS, film, write)

    def _start(self, make: Callable[[], Setup], script: Script | None = None) -> None:
        self.make_anew(lambda: (new := History(make(), script), new.moment()), self._adopt)

    def _adopt(self, made: tuple[History, Moment]) -> None:
        self.history, moment = made
        self._stage, self.playing, self._was_tuned = Stage(), True, bool(self.history.script)
        self.camera = self._stage.camera
        self._wound, self._tuning = set[Square](), dict[str, float]()
        self._goal: int | None = None
        self._pointed = None
        self._sight: Sight | None = None
        self._looked: object = None
        tip = "Drag to go back and forth through the run"
        self._timeline = Slider("generation", 0, 1, 2, self._go, step=1, logarithmic=True, tip=tip)
        self._sliders = []
        for name, value in moment.settings._asdict().items():
            low, high, step, tip = KNOWN_OPTIONS[name]
            tune = partial(self._tune, name)
            self._sliders.append(
                Slider(name, value, low, max(high, value), tune, tune, step, low > 0, tip)
            )
        self._show(moment)

    def _tune(self, name: str, value: float) -> None:
        self._tuning[name], self._was_tuned = value, True

    def _go(self, generation: float) -> None:
        self.playing, self._goal = False, int(generation)

    def _ask_for_the_latest(self) -> None:
        """A drag asks for more than there is time to do, so its wishes gather until now."""
        history, wound, tuning, goal = self.history, sorted(self._wound), self._tuning, self._goal
        self._wound, self._tuning, self._goal = set(), {}, None

        def work() -> Moment:
            if goal is not None:
                history.step_to(goal)
            if tuning:
                history.change(lambda engine: engine.tune(**tuning))
            if wound:
                history.change(lambda engine: engine.dissolve_at(wound))
            return history.moment()

        if wound or tuning or goal is not None:
            self.worker.submit(work, self._show)
        elif self._pointed and self._looked != (self._pointed, self.moment):
            self._looked = self._pointed, self.moment
            self.worker.submit(
                partial(history.sight, self._pointed), partial(setattr, self, "_sight")
            )

    def _tick(self, seconds: float) -> None:
        history, speed = self.history, self.speed
        self._ask_for_the_latest()

        def work() -> Moment | None:
            if not (goal := history.due(seconds, speed)):
                return None
            deadline = time.perf_counter() + _WORK_SECONDS
            history.seek(goal, lambda: time.perf_counter() > deadline)
            return history.moment()

        pause = partial(setattr, self, "playing", False)
        self.worker.submit(work, lambda new: self._show(new) if new else None, failed=pause)

    def _show(self, moment: Moment) -> None:
        self.moment, self._sight = moment, None
        self._timeline.value = moment.generation if self._goal is None else self._goal
        for slider, value in zip(self._sliders, moment.settings, strict=True):
            slider.value = self._tuning.get(slider.label, value)
