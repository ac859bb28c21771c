"""The column of tools. It holds what can be done now: drawing, carrying a piece, or a challenge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from viewer.board.steering import zoom_actions
from viewer.panels.transport import undo_actions
from viewer.shell.controls import Action
from viewer.story import advice, targets
from viewer.story.editor import Editor
from viewer.tiles.dialogs import Dialogs
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import RemoteEditor, Request

Group = tuple[str, list[Action]]

_CLEAR = partial(Editor.dissolve, target=targets.to_clear)
_DUPLICATES = partial(Editor.dissolve, target=targets.duplicates)
_TOOLS: dict[str, tuple[Request, targets.Target, str, str]] = {
    "Join": (Editor.join, targets.to_join, "J", "Make a tile of the selected squares"),
    "Dissolve": (Editor.dissolve, targets.to_dissolve, "D", "Break up the selected tiles"),
    "Duplicates": (_DUPLICATES, targets.duplicates, "U", "Dissolve them all"),
    "Clear": (_CLEAR, targets.to_clear, "delete", "Take off all but the frozen tiles"),
    "Freeze": (Editor.freeze, targets.to_freeze, "F", "Keep the selected tiles as they are"),
    "Thaw": (Editor.thaw, targets.to_thaw, "T", "Thaw the selection, or else all"),
    "Form": (Editor.form, targets.to_form, "G", "Let the loose squares form"),
    "Wander": (Editor.wander, targets.to_wander, "W", "Send off the square clicked last, or any"),
}
"""What each asks for, what it works on, its key and its tip."""
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class Tools:
    def __init__(self, remote: RemoteEditor, dialogs: Dialogs, pointer: Pointer) -> None:
        self._remote, self._dialogs, self._pointer = remote, dialogs, pointer

    def groups(self) -> list[Group]:
        """Each with its heading."""
        state = self._remote.state
        if self._pointer.pencil.is_drawing:
            return [("Drawing", self._drawing())]
        if self._pointer.hand.shape:
            return [("In hand", self._carrying())]
        if game := state.setup.game:
            by_hand = [] if game == "untangle" else [self._place(), self._tool("Clear")]
            if state.selection.any():
                by_hand += [self._select()] + [self._tool("Join")] * (game != "untangle")
            groups = ("Challenge", self._challenge()), ("Help", self._help()), ("By hand", by_hand)
            return [group for group in groups if group[1]]
        return [("By hand", self._by_hand()), ("Help", self._help())]

    def all(self) -> list[Action]:
        """With the arrow keys, which need no buttons."""
        hand, pencil = self._pointer.hand, self._pointer.pencil
        actions = [action for _, group in self.groups() for action in group]
        for key, (down, right) in _ARROWS.items():
            if hand.shape:
                actions.append(Action(f"Move {key}", partial(hand.nudge, down, right), (key,)))
            elif pencil.is_mirroring and right:
                actions.append(Action(f"Mirror {key}", partial(pencil.move_mirror, right), (key,)))
        return actions + [action for row in self.foot() for action in row]

    def foot(self) -> list[list[Action]]:
        """The rows of small buttons under the tools, from the bottom up."""
        state, ask = self._remote.state, self._remote.take_over
        undo, redo = partial(ask, Editor.undo), partial(ask, Editor.redo)
        history = undo_actions(undo, redo, state.can_undo, state.can_redo)
        return [history, zoom_actions(self._pointer.camera)]

    def doing(self, request: Request) -> Callable[[], None]:
        """A request to the editor, for which the pencil, the piece and any plan are put down."""

        def do() -> None:
            self._pointer.empty_hands()
            self._remote.take_over(request)

        return do

    def _by_hand(self) -> list[Action]:
        """The rules of formation and wandering know nothing of a kit."""
        tool, state = self._tool, self._remote.state
        draw = Action("Draw board", self._draw, ("E",), "Add and erase squares", "draw")
        common = [self._select(), self._place(), tool("Join"), tool("Dissolve")]
        if state.setup.roster.kit:
            return [*common, tool("Clear"), draw]
        duplicates = replace(tool("Duplicates"), icon="copies")
        freeze = replace(tool("Freeze"), do=self._remote.freeze)
        form = replace(tool("Form"), why_not=tool("Form").why_not or state.refusal)
        return [*common, duplicates, freeze, tool("Thaw"), form, tool("Wander"), draw]

    def _challenge(self) -> list[Action]:
        leave, tip = self.doing(Editor.leave_challenge), "Keep the position, with all the tools"
        new_game = self._dialogs.challenge.new_game
        is_won = self._remote.state.scene.position.proper
        return [
            Action("New game", new_game, ("N",), "Of the same kind and grade", "dice", lit=is_won),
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
        pencil, is_on = self._pointer.pencil, self._pointer.pencil.is_mirroring
        blank = "Draw some squares first." * pencil.is_blank
        no_fill = "Draw a closed outline first." * (not pencil.enclosed)
        no_copy = blank or "Set up the mirror first." * (not is_on)
        fill_tip = "Fill in all that the squares enclose"
        mirror_tip = "Draw both halves at once. The arrow keys move the mirror"
        copy_tip = "Give every square its mirror image"
        fit_tip = "Scale and trim this outline until the whole kit fills it"
        return [
            Action("Done", pencil.put_down, ("E", "escape"), "", "check", lit=True),
            Action("Fill", pencil.fill, ("F",), fill_tip, "fill", no_fill),
            Action("Mirror", pencil.toggle_mirror, ("M",), mirror_tip, "flip", lit=is_on),
            Action("Copy across", pencil.copy_across, ("A",), copy_tip, "copies", no_copy),
            Action("Fit", self._dialogs.puzzle.fit, ("T",), fit_tip, "form", blank),
            Action("Clear", pencil.clear, ("delete", "backspace"), "Start afresh", "clear"),
            Action("More room", pencil.widen, ("]",), "Enlarge the sheet", "expand"),
        ]

    def _carrying(self) -> list[Action]:
        hand = self._pointer.hand
        clear = replace(self._tool("Clear"), do=partial(self._remote.ask, _CLEAR))
        away = Action("Take off", hand.put_away, ("delete", "backspace"), "", "clear")
        turn = Action("Turn", hand.turn, ("R", "T"), "So do the right button and the wheel", "turn")
        flip = Action("Flip", hand.flip, ("F",), "So does the middle button", "flip")
        return [
            Action("Put down", hand.put_down, ("return", "enter", "space"), "", "check", lit=True),
            replace(turn, why_not=hand.why_not_turn()),
            replace(flip, why_not=hand.why_not_flip()),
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
        if 1 < np.count_nonzero(selection) <= position.size:
            tile, *others = position.tiles_under(selection)
            is_frozen = position.frozen_grid[selection].any()
            if tile.shape and not (others or is_frozen):
                return Action("Pick up", partial(hand.lift, tile.squares[0]), ("tab",), "", "place")
        tip = "Take a missing shape in hand. You can also drag any from the Shapes panel"
        return Action("Place", hand.take_next, ("tab",), tip, "place")

    def _tool(self, label: str) -> Action:
        request, target, key, tip = _TOOLS[label]
        why_not = self._remote.state.tool_refusals.get(target, "")
        return Action(label, self.doing(request), (key,), tip, label.lower(), why_not)

    def _draw(self) -> None:
        self._remote.drop_plan()
        self._remote.ask(Editor.take_back, self._pointer.pencil.pick_up)
