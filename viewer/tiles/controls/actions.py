"""What the bars around the board can do, and why not, when they cannot."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from automata.model.tiling import Tiling
from viewer.board.camera import Camera
from viewer.panels.catalogue import Catalogue
from viewer.shell.controls import Action
from viewer.story import advice, pacing
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.controls.tools import Tools
from viewer.tiles.dialogs import Dialogs
from viewer.tiles.dialogs.board import FindLarge
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import RemoteEditor, Request


class Ways(NamedTuple):
    """How to open the screens that build on this one. `rules` is given the size of a tile."""

    race: Callable[[Setup], object]
    gallery: Callable[[Tiling], object]
    rules: Callable[[int], object]
    local: Callable[[Setup], object] | None = None
    find_large: FindLarge | None = None


class Actions:
    """Each group is listed afresh for every frame."""

    def __init__(
        self,
        remote: RemoteEditor,
        dialogs: Dialogs,
        pointer: Pointer,
        camera: Camera,
        catalogue: Catalogue,
        ways: Ways | None,
    ) -> None:
        self.tools = Tools(remote, dialogs, pointer)
        self._remote, self._dialogs, self._camera, self._ways = remote, dialogs, camera, ways
        self._catalogue = catalogue

    def all(self) -> list[Action]:
        """The tools come first, since a piece in hand borrows the keys of others."""
        groups = [self.transport, self.fresh_starts, self.ways, self.history, self.files, self.zoom]
        groups += [self.speed] * (not self._remote.state.setup.game)
        groups += [self._catalogue.paging] * self._catalogue.is_open
        tools = self.tools.all()
        taken = {key for action in tools for key in action.keys}
        others = [action for group in groups for action in group()]
        others += [action for action, _ in self.settings()]
        return tools + [action for action in others if taken.isdisjoint(action.keys)]

    def settings(self) -> list[tuple[Action, str]]:
        """Each with its present value."""
        (puzzle, run, challenge, _), setup = self._dialogs, self._remote.state.setup
        if setup.challenge:
            game = Action("Game", challenge.choose, tip="Choose another, or type its name")
            return [(game, str(setup.challenge.name))]
        strategy = Action("Strategy", run.strategy, ("M",), "Hand the position to a strategy")
        formation = Action("Formation", run.formation, ("Y",), "Change how loose squares form")
        puzzle_settings = [
            (Action("Board", puzzle.board, ("B",), "Change the board"), puzzle.board_name()),
            (Action("Kit", puzzle.kit, ("K",), "Choose the pieces"), str(setup.whole_kit)),
        ]
        if setup.own_kit:  # its strategy names the kit again, and neither forms nor draws lots
            return [*puzzle_settings, (strategy, setup.strategy_name.partition(":")[0])]
        return [
            *puzzle_settings,
            (strategy, setup.strategy_name),
            (formation, setup.options.formation or "usual"),
            (Action("Seed", run.seed, ("Z",), "Change the seed"), str(setup.seed)),
        ]

    def files(self) -> list[Action]:
        files, refusal = self._dialogs.files, self._remote.state.refusal
        save_tip = "Save the position, a worksheet, a picture or a GIF"
        command_tip = "Show the command that replays this run"
        return [
            Action(
                "Open", files.open, ("ctrl+O",), "Open a board, a position or a picture", "open"
            ),
            Action("Save", files.save, ("ctrl+S",), save_tip, "save"),
            Action("Command", files.command, ("C",), command_tip, "command", refusal),
        ]

    def ways(self) -> list[Action]:
        state, ways, games = self._remote.state, self._ways, self._dialogs.challenge
        challenge = Action("Challenge", games.choose, ("V",), "Play a puzzle", "trophy")
        if state.setup.game:
            return [Action("Rules", games.how_to_play, ("I",), "How to play", "rules"), challenge]
        tip, toggle = "Every shape, and where it is on the board", self._catalogue.toggle
        catalogue = Action(
            "Catalogue", toggle, ("ctrl+F",), tip, "list", "", self._catalogue.is_open
        )
        if ways is None or state.setup.roster.kit:  # the other screens know no kit
            return [catalogue, challenge]
        setup = state.setup.at(state.setup.home)
        race = self._away(lambda: ways.race(setup))
        gallery = self._away(lambda: ways.gallery(self._remote.state.settled.tiling()))
        no_gallery = state.refusal or advice.why_no_search(state.scene.position)
        rules = self._away(lambda: ways.rules(setup.board.size))
        return [
            Action("Rules", rules, ("I",), "The rules in three pictures", "rules"),
            catalogue,
            challenge,
            Action("Race", race, ("X",), "Run strategies side by side", "race", state.refusal),
            Action("Solutions", gallery, ("O",), "Browse them all", "gallery", no_gallery),
        ]

    def transport(self) -> list[Action]:
        state = self._remote.state
        setup, at_end = state.setup, state.reach_is_end and state.place >= state.reach
        over = "This run is over. Restart it, change a tile, or choose another strategy."
        if setup.waits and not state.scene.position.proper:
            over = setup.why_strategy_waits
        cannot_go_on = (state.refusal or over) if at_end else ""
        play = self._action("Play", Editor.play, "space", "Let the strategy go on", cannot_go_on)
        if state.playing:
            play = self._action("Pause", Editor.pause, "space", "Take the position back")
        elif cannot_go_on and setup.past:
            play = self._action("Replay", Editor.replay, "space", "From the start", icon="play")
        at_start = "This is the start of the run. Undo goes further back." * (state.place == 0)
        back, step = (partial(Editor.step, changes=changes) for changes in (-1, 1))
        return [
            self._action("Back", back, "left", "Go back one event", at_start),
            replace(play, lit=not setup.game or state.playing),
            self._action("Step", step, "right", "Go on by one event", cannot_go_on),
        ]

    def fresh_starts(self) -> list[Action]:
        restart = self._action("Restart", Editor.restart, "R", "Start over with the same seed")
        reseed, tip = partial(Editor.restart, new_seed=True), "Start over with another seed"
        new_seed = self._action("New seed", reseed, "N", tip, icon="dice")
        setup = self._remote.state.setup
        return [restart] if setup.game or setup.own_kit else [restart, new_seed]

    def speed(self) -> list[Action]:
        speed = self._remote.state.speed
        slower, faster = (partial(Editor.change_speed, faster=each) for each in (False, True))
        slowest = "One event a second is the slowest speed." * (speed == pacing.SPEEDS[0])
        fastest = "Nothing is faster than flat out." * (speed == pacing.FLAT_OUT)
        story_tip = "Pace the run like a story: slowly at first, then fast, then slowly again"
        return [
            self._action("Slower", slower, "down", "", slowest, "minus"),
            self._action("Story pace", Editor.pace_like_a_story, "S", story_tip, icon=""),
            self._action("Faster", faster, "up", "", fastest, "plus"),
        ]

    def history(self) -> list[Action]:
        state, ask = self._remote.state, self._remote.take_over
        no_undo = "There is nothing to undo." * (not state.can_undo)
        no_redo = "There is nothing to redo." * (not state.can_redo)
        undo, redo = partial(ask, Editor.undo), partial(ask, Editor.redo)
        return [
            Action("Undo", undo, ("ctrl+Z",), "", "undo", no_undo),
            Action("Redo", redo, ("ctrl+Y", "ctrl+shift+Z"), "", "redo", no_redo),
        ]

    def zoom(self) -> list[Action]:
        camera = self._camera
        whole = "The whole board is in view." * (not camera.is_zoomed)
        closest = "This is the closest view." * camera.is_closest
        in_tip = "Zoom in. Drag with the right button to pan"
        return [
            Action("Zoom out", partial(camera.zoom, 1 / 1.5), ("-",), "", "zoom out", whole),
            Action("Zoom in", partial(camera.zoom, 1.5), ("+", "="), in_tip, "zoom in", closest),
            Action("Whole board", partial(camera.zoom, 0), ("0",), "", "fit", whole),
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
        icon = label.lower() if icon is None else icon
        return Action(label, self.tools.doing(request), (key,), tip, icon, why_not)

    def _away(self, go: Callable[[], object]) -> Callable[[], None]:
        def do() -> None:
            go()
            self.tools.doing(Editor.pause)()

        return do
