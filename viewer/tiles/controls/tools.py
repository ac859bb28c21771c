"""The column of tools. It holds what can be done now: drawing, carrying a piece, or a challenge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from viewer.shell.controls import Action
from viewer.story import advice, targets
from viewer.story.editor import Editor
from viewer.tiles.dialogs.menus import Menus
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import RemoteEditor, Request

Group = tuple[str, list[Action]]


class Tools:
    def __init__(self, remote: RemoteEditor, menus: Menus, pointer: Pointer) -> None:
        self._remote, self._menus, self._pointer = remote, menus, pointer

    def groups(self) -> list[Group]:
        """Each with its heading."""
        if self._pointer.pencil.is_drawing:
            return [("Drawing", self._drawing())]
        if self._pointer.hand.shape:
            return [("In hand", self._carrying())]
        if game := self._remote.state.setup.game:
            by_hand = [self._place(), self._join(), self._clear()] if game == "finish" else []
            by_hand += [self._select()] if self._remote.state.selection.any() else []
            groups = ("Challenge", self._challenge()), ("Help", self._help()), ("By hand", by_hand)
            return [group for group in groups if group[1]]
        return [("By hand", self._by_hand()), ("Help", self._help())]

    def all(self) -> list[Action]:
        """With the arrow keys, which need no buttons."""
        hand, steps = (
            self._pointer.hand,
            {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)},
        )
        arrows = [
            Action(f"Move {key}", partial(hand.nudge, *by), (key,)) for key, by in steps.items()
        ]
        return [action for _, group in self.groups() for action in group] + arrows * bool(
            hand.shape
        )

    def doing(self, request: Request) -> Callable[[], None]:
        """A request to the editor, for which the pencil, the piece and any plan are put down."""

        def do() -> None:
            self._pointer.empty_hands()
            self._remote.is_following_plan = False
            self._remote.ask(request)

        return do

    def _by_hand(self) -> list[Action]:
        remote, tool = self._remote, self._tool
        freeze = tool("Freeze", Editor.freeze, "F", "Keep the selected tiles as they are")
        duplicates = tool("Duplicates", Editor.dissolve_duplicates, "U", "Dissolve them all")
        wander_tip = "Send the square that you clicked last wandering, or else a random one"
        return [
            self._select(),
            self._place(),
            self._join(),
            tool("Dissolve", Editor.dissolve, "D", "Break up the selected tiles"),
            replace(duplicates, icon="copies"),
            replace(freeze, do=remote.freeze),
            tool("Thaw", Editor.thaw, "T", "Thaw the selection, or else all"),
            tool("Form", Editor.form, "G", "Let the loose squares form"),
            tool("Wander", Editor.wander, "W", wander_tip),
            Action("Draw board", self._draw, ("E",), "Add and erase squares", "draw"),
        ]

    def _challenge(self) -> list[Action]:
        leave, tip = self.doing(Editor.leave_challenge), "Keep the position, with all the tools"
        new_game = Action(
            "New game", self._menus.new_game, ("N",), "Of the same kind and grade", "dice"
        )
        return [
            replace(new_game, lit=self._remote.state.scene.position.proper),
            Action("Leave", leave, ("L",), tip, "close"),
        ]

    def _help(self) -> list[Action]:
        remote, state = self._remote, self._remote.state
        why_not = state.refusal or advice.why_no_plan(state.scene.position)
        show, follow = (partial(remote.find_plan, follow=each) for each in (False, True))
        tip = "Show the next piece to place, or the next move of a shortest plan"
        hint = Action("Hint", show, ("H",), tip, "hint", why_not)
        solve = Action("Solve", follow, ("P",), "Follow the hints to the end", "plan", why_not)
        if remote.is_following_plan:
            solve = Action("Stop", remote.drop_plan, ("P",), "", "pause", lit=True)
        elif remote.hint or remote.adviser.is_planning:
            hint = Action("Hide hint", remote.drop_plan, ("H", "escape"), "", "hint", lit=True)
        return [hint, solve]

    def _drawing(self) -> list[Action]:
        pencil = self._pointer.pencil
        return [
            Action("Done", pencil.put_down, ("E", "escape"), "", "check", lit=True),
            Action("Clear", pencil.clear, ("delete", "backspace"), "Start afresh", "clear"),
            Action("More room", pencil.widen, ("]",), "Enlarge the sheet", "expand"),
        ]

    def _carrying(self) -> list[Action]:
        hand = self._pointer.hand
        clear = replace(self._clear(), do=partial(self._remote.ask, Editor.clear))
        away = Action("Take off", hand.put_away, ("delete", "backspace"), "", "clear")
        return [
            Action("Put down", hand.put_down, ("return", "enter", "space"), "", "check", lit=True),
            Action("Turn", hand.turn, ("R", "T"), "So do the right button and the wheel", "turn"),
            Action("Flip", hand.flip, ("F",), "So does the middle button", "flip"),
            Action("Next", hand.take_next, ("tab",), "The next that is missing", "place"),
            Action("Put back", hand.let_go, ("escape",), "", "undo"),
            away if hand.ground else clear,
        ]

    def _select(self) -> Action:
        if self._remote.state.selection.any():
            deselect = partial(self._remote.ask, Editor.select_none)
            return Action("Deselect", deselect, ("escape", "A"), "", "select")
        return Action("Select all", self.doing(Editor.select_all), ("A",), "", "select")

    def _place(self) -> Action:
        state, hand = self._remote.state, self._pointer.hand
        position, selection = state.settled, state.selection
        if np.count_nonzero(selection) == position.size and not self._why_not(Editor.freeze):
            square = position.tiles_under(selection)[0].squares[0]
            return Action("Pick up", partial(hand.lift, square), ("tab",), "", "place")
        tip = "Take a missing shape in hand. You can also drag any from the Shapes panel"
        return Action("Place", hand.take_next, ("tab",), tip, "place")

    def _join(self) -> Action:
        return self._tool("Join", Editor.join, "J", "Make a tile of the selected squares")

    def _clear(self) -> Action:
        return self._tool("Clear", Editor.clear, "delete", "Take off all but the frozen tiles")

    def _tool(self, label: str, request: Request, key: str, tip: str) -> Action:
        why_not = self._why_not(request)
        return Action(label, self.doing(request), (key,), tip, label.lower(), why_not)

    def _why_not(self, request: Request) -> str:
        state = self._remote.state
        why_not = state.tool_refusals.get(_TARGETS[request], "")
        return why_not or (state.refusal if request is Editor.form else "")

    def _draw(self) -> None:
        self._remote.drop_plan()
        self._remote.ask(Editor.take_back, self._pointer.pencil.pick_up)


_TARGETS: dict[Request, targets.Target] = {
    Editor.join: targets.to_join,
    Editor.clear: targets.to_clear,
    Editor.dissolve: targets.to_dissolve,
    Editor.dissolve_duplicates: targets.duplicates,
    Editor.freeze: targets.to_freeze,
    Editor.thaw: targets.to_thaw,
    Editor.form: targets.to_form,
    Editor.wander: targets.to_wander,
}
