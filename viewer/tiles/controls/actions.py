"""What the bars around the board can do, and why not, when they cannot."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from viewer.panels.catalogue import Catalogue
from viewer.panels.transport import Transport, fresh_starts, speed_actions
from viewer.shell.controls import Action
from viewer.story import advice
from viewer.story.editor import Editor
from viewer.tiles.controls.tools import Tools
from viewer.tiles.dialogs import Dialogs
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import RemoteEditor, Request
from viewer.ways import Ways


class Actions:
    """Each group is listed afresh for every frame."""

    def __init__(
        self,
        remote: RemoteEditor,
        dialogs: Dialogs,
        pointer: Pointer,
        catalogue: Catalogue,
        ways: Ways,
    ) -> None:
        self.tools = Tools(remote, dialogs, pointer)
        self._remote, self._dialogs, self._catalogue, self._ways = remote, dialogs, catalogue, ways

    def all(self) -> list[Action]:
        """The tools come first, since a piece in hand borrows the keys of others."""
        tools = self.tools.all()
        taken = {key for action in tools for key in action.keys}
        others = [*self.transport().all(), *self.ways(), *self.files()]
        others += self._catalogue.pages.actions() * self._catalogue.is_open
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
        (puzzle, _, _, files), refusal = self._dialogs, self._remote.state.refusal
        open_tip = "Open a board, a position or a picture"
        save_tip = "Save the position, a worksheet, a picture or a GIF"
        command_tip = "Show the command that replays this run"
        return [
            Action("Open", puzzle.choose_file, ("ctrl+O",), open_tip, "open"),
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
        if state.setup.roster.kit:  # the other screens know no kit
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

    def transport(self) -> Transport:
        state, doing = self._remote.state, self.tools.doing
        starts = fresh_starts(doing(Editor.restart), doing(partial(Editor.restart, new_seed=True)))
        if state.setup.game:  # no strategy plays, so there is only the player's story to go through
            return Transport(self._moves() if state.reach else (), (), starts[:1])

        def set_speed(speed: float) -> None:
            doing(lambda editor: setattr(editor, "speed", speed))()

        speeds = speed_actions(state.speed, state.rate, set_speed)
        return Transport(self._moves(), speeds, starts[:1] if state.setup.own_kit else starts)

    def _moves(self) -> list[Action]:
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
            play = replace(
                self._action("Replay", Editor.replay, "space", "From the start"), icon="play"
            )
        at_start = "This is the start of the run. Undo goes further back." * (state.place == 0)
        back, step = (partial(Editor.step, changes=changes) for changes in (-1, 1))
        return [
            self._action("Back", back, "left", "Go back one event", at_start),
            replace(play, lit=not setup.game or state.playing),
            self._action("Step", step, "right", "Go on by one event", cannot_go_on),
        ]

    def _action(
        self, label: str, request: Request, key: str, tip: str, why_not: str = ""
    ) -> Action:
        return Action(label, self.tools.doing(request), (key,), tip, label.lower(), why_not)

    def _away(self, go: Callable[[], object]) -> Callable[[], None]:
        def do() -> None:
            go()
            self.tools.doing(Editor.pause)()

        return do
