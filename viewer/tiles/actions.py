"""Everything that can be done on the screen, and why not, when it cannot."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from viewer.shell.controls import Action
from viewer.tiles.camera import Camera
from viewer.tiles.menus import Menus
from viewer.tiles.pointer import Pointer
from viewer.tiles.remote_bench import RemoteBench, Request
from viewer.workbench import pacing
from viewer.workbench.bench import Workbench


class Actions:
    """Each group is listed afresh for every frame."""

    def __init__(self, remote: RemoteBench, menus: Menus, pointer: Pointer, camera: Camera) -> None:
        self._remote, self._menus, self._pointer, self._camera = remote, menus, pointer, camera

    def all(self) -> list[Action]:
        groups = self.transport, self.speed, self.tools, self.help, self.history, self.files
        actions = [action for group in (*groups, self.zoom) for action in group()]
        return actions + [action for action, _ in self.settings()]

    def settings(self) -> list[tuple[Action, str]]:
        """Each with its present value."""
        menus, setup = self._menus, self._remote.state.setup
        return [
            (Action("Board", menus.board, ("B",), "Change the board"), menus.board_name()),
            (Action("Tile size", menus.size, ("K",), "Change the size"), str(setup.board.size)),
            (
                Action("Strategy", menus.strategy, ("M",), "Hand the position to a strategy"),
                setup.strategy_name,
            ),
            (Action("Seed", menus.seed, ("Z",), "Change the seed"), str(setup.seed)),
        ]

    def files(self) -> list[Action]:
        menus, refusal = self._menus, self._remote.state.refusal
        command_tip = "Show the command that replays this run"
        return [
            Action("Open", menus.open_file, ("ctrl+O",), "Open a board or a position", "open"),
            Action(
                "Save", menus.save, ("ctrl+S",), "Save the position, a picture or a GIF", "save"
            ),
            Action("Command", menus.command, ("C",), command_tip, "command", refusal),
        ]

    def transport(self) -> list[Action]:
        state = self._remote.state
        at_end = state.reach_is_end and state.place >= state.reach
        over = "This run is over. Restart it, change a tile, or choose another strategy."
        cannot_go_on = state.refusal or _unless(not at_end, over)
        play = self._action("Play", Workbench.play, "space", "Let the strategy go on", cannot_go_on)
        if state.playing:
            play = self._action("Pause", Workbench.pause, "space", "Take the position back")
        at_start = _unless(state.place > 0, "This is the start of the run. Undo goes further back.")
        back, step = (partial(Workbench.step, changes=changes) for changes in (-1, 1))
        new_seed = partial(Workbench.restart, new_seed=True)
        return [
            self._action("Back", back, "left", "Go back one event", at_start),
            replace(play, lit=True),
            self._action("Step", step, "right", "Go on by one event", cannot_go_on),
            self._action("Restart", Workbench.restart, "R", "Start over with the same seed"),
            self._action("New seed", new_seed, "N", "Start over with another seed", icon="dice"),
        ]

    def speed(self) -> list[Action]:
        speed = self._remote.state.speed
        slower, faster = (partial(Workbench.change_speed, faster=each) for each in (False, True))
        slowest = _unless(speed != pacing.SPEEDS[0], "One event a second is the slowest speed.")
        fastest = _unless(speed != pacing.FLAT_OUT, "Nothing is faster than flat out.")
        story_tip = "Pace the run like a story: slowly at first, then fast, then slowly again"
        return [
            self._action("Slower", slower, "down", "", slowest, "minus"),
            self._action("Story pace", Workbench.pace_like_a_story, "S", story_tip, icon=""),
            self._action("Faster", faster, "up", "", fastest, "plus"),
        ]

    def tools(self) -> list[Action]:
        remote, position = self._remote, self._remote.state.scene.position
        selected = bool(remote.state.selection.any())
        unselected = _unless(selected, "Select tiles first: click them, or drag across them.")
        no_duplicates = _unless(position.duplicates > 0, "No tile is duplicated.")
        none_frozen = _unless(bool(position.frozen_grid.any()), "No tile is frozen.")
        none_loose = _unless(
            not position.complete, "No square is loose: dissolve some tiles first."
        )
        none_full = _unless(position.distinct > 0, "A wanderer comes from a full tile: form first.")
        select = self._action("Select all", Workbench.select_all, "A", "", icon="select")
        if selected:
            select = Action("Deselect", self._deselect, ("escape", "A"), "", "select")
        freeze_tip = "Keep the selected tiles as they are"
        draw = Action("Draw board", self._draw, ("E",), "Add and erase squares", "draw")
        if self._pointer.is_drawing:
            draw = replace(draw, keys=("E", "escape"), lit=True)
        return [
            select,
            self._action(
                "Dissolve", Workbench.dissolve, "D", "Break up the selected tiles", unselected
            ),
            self._action(
                "Duplicates",
                Workbench.dissolve_duplicates,
                "U",
                "Dissolve every duplicated tile",
                no_duplicates,
                "copies",
            ),
            Action("Freeze", remote.freeze, ("F",), freeze_tip, "freeze", unselected),
            self._action(
                "Thaw", Workbench.thaw, "T", "Thaw the selection, or else all", none_frozen
            ),
            self._action("Form", Workbench.form, "G", "Let the loose squares form", none_loose),
            self._action(
                "Wander",
                Workbench.wander,
                "W",
                "Send the square that you clicked last wandering, or else a random one",
                none_full,
            ),
            draw,
        ]

    def help(self) -> list[Action]:
        remote = self._remote
        solved = _unless(not remote.state.scene.position.proper, "This tiling is already proper.")
        hint = Action(
            "Hint",
            self._plan(False),
            ("H",),
            "Show the next move of a shortest plan",
            "hint",
            solved,
        )
        follow = Action("Play plan", self._plan(True), ("P",), "Make its moves", "plan", solved)
        if remote.is_following_plan:
            follow = Action("Stop plan", remote.drop_plan, ("P",), "", "pause", lit=True)
        elif remote.hint or remote.adviser.is_planning:
            hint = Action("Hide hint", remote.drop_plan, ("H", "escape"), "", "hint", lit=True)
        return [hint, follow]

    def history(self) -> list[Action]:
        state = self._remote.state
        no_undo = _unless(state.can_undo, "There is nothing to undo.")
        no_redo = _unless(state.can_redo, "There is nothing to redo.")
        undo, redo = (partial(self._take_over, each) for each in (Workbench.undo, Workbench.redo))
        return [
            Action("Undo", undo, ("ctrl+Z",), "", "undo", no_undo),
            Action("Redo", redo, ("ctrl+Y", "ctrl+shift+Z"), "", "redo", no_redo),
        ]

    def zoom(self) -> list[Action]:
        camera = self._camera
        whole = _unless(camera.is_zoomed, "The whole board is in view.")
        closest = _unless(not camera.is_closest, "This is the closest view.")
        in_tip = "Zoom in. Drag with the right button to pan"
        return [
            Action("Zoom out", partial(camera.zoom, 1 / 1.5), ("-",), "", "zoom out", whole),
            Action("Zoom in", partial(camera.zoom, 1.5), ("+", "="), in_tip, "zoom in", closest),
            Action("Whole board", camera.fit, ("0",), "", "fit", whole),
        ]

    def _action(
        self,
        label: str,
        request: Request,
        key: str,
        tip: str,
        why_not: str = "",
        icon: str | None = None,
    ) -> Action:
        """A request to the workbench, which also puts down the pencil."""

        def do() -> None:
            self._pointer.is_drawing = False
            self._take_over(request)

        icon = label.lower() if icon is None else icon
        return Action(label, do, (key,), tip, icon, why_not)

    def _take_over(self, request: Request) -> None:
        self._remote.is_following_plan = False
        self._remote.ask(request)

    def _plan(self, follow: bool) -> Callable[[], None]:
        def do() -> None:
            self._pointer.is_drawing = False
            self._remote.find_plan(follow=follow)

        return do

    def _deselect(self) -> None:
        self._remote.ask(Workbench.select_none)

    def _draw(self) -> None:
        def toggle() -> None:
            self._pointer.is_drawing = not self._pointer.is_drawing

        self._remote.drop_plan()
        self._remote.ask(Workbench.take_back, toggle)


def _unless(possible: bool, reason: str) -> str:
    return "" if possible else reason
