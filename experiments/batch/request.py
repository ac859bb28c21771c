"""What a batch is asked to do. It holds its boards and strategies, and needs no other file."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

import cloudpickle

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.seeds import MAX_SEED, checked_seed
from automata.text.reading import Board, read_board, tiling_of_line
from strategies.base import DEFAULT_LIMIT, Strategy
from strategies.loading import code_of
from strategies.registry import expand_sweep, make_strategy, named_strategy, parse_strategy
from strategies.running.options import RunOptions, board_name, replay_command
from strategies.running.start import check_start

GivenStrategy = str | Strategy | type[Strategy]

_FORMULA_STARTS = tuple("=+-@\t\r")


class Case(NamedTuple):
    """One board with one strategy."""

    board: str
    strategy: str


@dataclass(frozen=True)
class Request:
    """Row `i * len(cases) + c` is the run of case `c` with seed `seed + i`.

    So more runs only add rows, and an unfinished batch has sampled every case alike.
    """

    boards: tuple[str, ...]
    strategies: tuple[str, ...]
    options: RunOptions
    seed: int
    runs: int
    code: dict[str, str]
    """The text of users' strategy files, by name."""
    board_files: dict[str, str] = field(compare=False)
    """The name of the file that a board came from, for headings."""
    objects: dict[str, bytes] = field(default_factory=dict)
    """Strategies that were given as Python objects, pickled. They are never saved."""

    def __post_init__(self) -> None:
        if not isinstance(self.runs, Integral) or self.runs < 1:
            raise InputError(f"A batch needs 1 run or more, not {self.runs}.")
        object.__setattr__(self, "runs", int(self.runs))
        if checked_seed(self.seed) + self.runs - 1 > MAX_SEED:
            raise InputError(f"The last run's seed would pass the largest, {MAX_SEED}.")
        if not self.cases:
            raise InputError("A batch needs a board and a strategy.")

    @classmethod
    def of(
        cls,
        boards: Iterable[Board | None],
        strategies: Iterable[GivenStrategy],
        runs: int,
        seed: int | None,
        *,
        squares: str | None = None,
        **given: Any,
    ) -> Self:
        """Read the boards and users' files, and multiply out the sweeps."""
        limit = DEFAULT_LIMIT if given.get("limit") is None else given["limit"]
        options, size = RunOptions.of(given | {"limit": limit}), given.get("size")
        texts, objects = _strategy_texts(strategies)
        sources = filter(
            None, (parse_strategy(text).source for text in texts if text not in objects)
        )
        code = {source: text for source in sources if (text := code_of(source)) is not None}
        built = [_build(text, code, objects) for text in texts]

        def check(board: Tiling) -> None:
            for strategy in built:
                check_start(board, strategy, options)

        names, files = [], {}
        for board in boards:
            tiling = read_board(board, size, squares=squares, check=check)
            size, options = tiling.size, options.on(tiling)
            names.append(board_name(tiling))
            if isinstance(board, str | os.PathLike) and os.path.isfile(board):  # noqa: PTH113
                files[names[-1]] = Path(board).name
        names_once = tuple(dict.fromkeys(names))
        return cls(names_once, texts, options, checked_seed(seed), runs, code, files, objects)

    @cached_property
    def cases(self) -> list[Case]:
        return [Case(*each) for each in product(self.boards, self.strategies)]

    @property
    def size(self) -> int:
        return self.options.size

    @property
    def rows(self) -> int:
        return self.runs * len(self.cases)

    def strategy(self, text: str) -> Any:
        """This runs a user's code, so nothing that only reads a folder may call it."""
        return _build(text, self.code, self.objects)

    def tiling(self, text: str) -> Tiling:
        """A board or a result. A file with the same name is not looked at."""
        return tiling_of_line(text, self.size)

    def label(self, board: str) -> str:
        """A short name for a board."""
        name = self.board_files.get(board, board)
        if len(name) > 40 or list(self.board_files.values()).count(name) > 1:
            return f"board {self.boards.index(board) + 1} ({name[:16]}...)"
        return name

    def command(self, name: str, case: Case, seed: int) -> str:
        return replay_command(name, self.tiling(case.board), case.strategy, seed, self.options)

    def to_json(self) -> dict[str, Any]:
        saved = {key: value for key, value in asdict(self).items() if key != "objects"}
        options = saved["options"]
        for name in "formation", "wrap":
            if options[name] == getattr(RunOptions, name):
                del options[name]
        return saved | {"size": options.pop("size")}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        fields: dict[str, Any] = saved | {
            key: tuple(saved[key]) for key in ("boards", "strategies")
        }
        fields.update(options=RunOptions(size=fields.pop("size"), **saved["options"]), objects={})
        return cls(**fields)

    def difference(self, other: "Request") -> str | None:
        """The first thing, other than the number of runs, in which another request differs."""
        ours, theirs = (asdict(each) | asdict(each.options) for each in (self, other))
        for key in [key for key in ours if key not in ("runs", "board_files", "options")]:
            if ours[key] != theirs[key]:
                if key in ("code", "boards"):
                    return "other boards" if key == "boards" else "another version of the strategy"
                shown = " ".join(ours[key]) if isinstance(ours[key], tuple) else ours[key]
                return f"{key.replace('_', '-')} {'none' if shown == '' else shown}"
        return None


def _strategy_texts(given: Iterable[GivenStrategy]) -> tuple[tuple[str, ...], dict[str, bytes]]:
    texts: list[str] = []
    objects: dict[str, bytes] = {}
    for each in given:
        if isinstance(each, str):
            # A file may be called =x.py, which a spreadsheet would take for a formula.
            texts += expand_sweep(
                f"./{each}" if each.startswith(_FORMULA_STARTS) and ".py" in each else each
            )
        else:
            name, strategy = named_strategy(each)
            texts.append(f"{name} {len(objects) + 1}" if name in objects else name)
            objects[texts[-1]] = cloudpickle.dumps(strategy)
    return tuple(dict.fromkeys(texts)), objects


def _build(text: str, code: dict[str, str], objects: dict[str, bytes]) -> Any:
    if text in objects:
        return cloudpickle.loads(objects[text])
    return make_strategy(text, code.get(parse_strategy(text).source))
