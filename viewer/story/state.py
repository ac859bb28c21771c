"""All that the main screen shows. It never changes, so another thread can go on with the work."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.shell.undo import UndoHistory
from viewer.story import targets
from viewer.story.playhead import Playhead


class EditorState:
    def __init__(
        self,
        playhead: Playhead,
        selection: NDArray[np.bool_],
        speed: float,
        history: UndoHistory[Any],
    ) -> None:
        contents, chapter = playhead.contents, playhead.chapter
        self.setup, self.scene, self.refusal = playhead.setup, playhead.scene, playhead.refusal
        self.settled = playhead.part.settled()
        """The scene's position, with any rule that is under way completed."""
        self.selection, self.speed, self.rate = selection, speed, playhead.rate
        self.playing, self.restless = playhead.playing, playhead.restless
        self.is_seeking = playhead.goal is not None
        self.can_undo, self.can_redo = history.can_undo, history.can_redo
        worked_on = self.scene.position if self.playing else self.settled
        self.tool_refusals = targets.refusals(worked_on, selection)

        self.place, self.reach = playhead.place, contents.reach
        self.reach_is_end, self.formed_at = contents.reach_is_end, contents.formed_at
        self.samples = contents.samples()
        self.moves, self.moves_at = playhead.moves, contents.moves_at

        run = None if chapter and chapter.by_hand else playhead.run
        self.phase = run.phase if run else "editing" if self.refusal else "by hand"
        self.steps, self.defections = (run.steps, run.defections) if run else (0, 0)
        self.needs = run.needs if run else None
