"""The dialogs of the main screen."""

from typing import NamedTuple

from viewer.tiles.dialogs.board import PuzzleDialogs
from viewer.tiles.dialogs.challenges import ChallengeDialogs
from viewer.tiles.dialogs.files import FileDialogs
from viewer.tiles.dialogs.settings import RunDialogs


class Dialogs(NamedTuple):
    puzzle: PuzzleDialogs
    run: RunDialogs
    challenge: ChallengeDialogs
    files: FileDialogs
