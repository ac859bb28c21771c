"""What a batch is asked to do. It holds its boards and strategies, and needs no other file."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import cloudpickle

from automata.model.formation import expand_formations
from automata.model.tiling import Tiling
from automata.support.checks import MAX_SEED, checked_seed
from automata.support.errors import InputError
from automata.tables.shapes import shapes
from automata.text.reading import Board, read_board, tiling_of_line
from experiments.batch.cases import Case
from experiments.batch.ranges import check_cases, has_range, spelled_out
from experiments.measuring.flux import FLUX_COLUMNS
from experiments.measuring.settings import GivenObserver, Measuring, numbered
from strategies.base import Strategy
from strategies.registry import expand_sweep, make_strategy, named_files, named_strategy
from strategies.running.options import RunOptions, board_name, replay_command
from strategies.running.results import FIGURES
from strategies.running.start import check_start, default_strategy, prepared

GivenStrategy = str | Strategy | type[Strategy]

FORMULA_STARTS = tuple("=+-@\t\r")
"""A spreadsheet takes a cell that starts with one of these for a formula."""

SWEPT = ("boards", "strategies", "formations")
"""The fields of `Request` that multiply into its cases."""

_FORMAT_1_OPTIONS = ("moves", "limit", "keep_going", "dissolve", "freeze", "start")
_FORMAT_1_SIZES = range(2, 7)


@dataclass(frozen=True, kw_only=True)
class Request:
    """Row `i * len(cases) + c` is the run of case `c` with seed `seed + i`.

    So more runs only add rows, and an unfinished batch has sampled every case alike.
    """

    boards: tuple[str, ...]
    strategies: tuple[str, ...]
    formations: tuple[str, ...] = ("",)
    options: RunOptions
    """Those that all cases share, so with neither a limit nor a formation."""
    limits: dict[tuple[str, str], int]
    """By board and strategy. A later version's defaults then cannot change a stored batch."""
    seed: int
    runs: int
    measuring: Measuring | None = None
    code: dict[str, str]
    """The text of each file that a strategy or an observer names."""
    board_files: dict[str, str] = field(compare=False)
    """The name of the file that a board came from, for headings."""
    objects: dict[str, bytes] = field(default_factory=dict)
    """Strategies and observers that were given as Python objects, pickled. They are never saved."""
    records_flux: bool = False
    """Whether runs.csv has those columns, which a folder begun in format 2 goes on without."""

    def __post_init__(self) -> None:
        if not isinstance(self.runs, Integral) or self.runs < 1:
            raise InputError(f"A batch needs 1 run or more, not {self.runs}.")
        object.__setattr__(self, "runs", int(self.runs))
        if checked_seed(self.seed) + self.runs - 1 > MAX_SEED:
            raise InputError(f"The last run's seed would pass the largest, {MAX_SEED}.")
        if not self.cases:
            raise InputError("A batch needs a board and a strategy.")
        for case in self.cases:
            self.options_for(case)
            if self.measuring:
                self.measuring.check(self.size, self.limit(case))

    @classmethod
    def of(
        cls,
        boards: Board | Iterable[Board | None] | None,
        strategies: GivenStrategy | Iterable[GivenStrategy] | None,
        runs: int,
        seed: int | None,
        *,
        squares: str | None = None,
        formation: str | Iterable[str] | None = None,
        measure: bool = False,
        burn_in: int | None = None,
        observe: GivenObserver | Iterable[GivenObserver] | None = None,
        observe_every: int | None = None,
        **given: Any,
    ) -> Self:
        """Read the boards and users' files, and multiply out the sweeps."""
        measuring, observers = Measuring.of(measure, burn_in, _listed(observe), observe_every)
        options = RunOptions.of(given | {"keep_going": True} if measuring else given)
        boards, size = [None] if boards is None else _listed(boards), given.get("size")
        if strategies is None:
            strategies = [default_strategy(board, size) for board in boards]
        strategies, formation = _listed(strategies), _listed(formation or "")
        (texts, objects), formations = _strategy_texts(strategies), _formation_texts(formation)
        if any(map(has_range, strategies + formation)):
            check_cases(len(boards) * len(texts) * len(formations))
        code = measuring.files() if measuring else {}
        for text in texts:
            code |= {} if text in objects else named_files(text)
        built = {text: _build(text, code, objects) for text in texts}

        def check(board: Tiling) -> None:
            for strategy in built.values():
                check_start(board, strategy, options)

        tilings, files = {}, {}
        for board in boards:
            tiling = read_board(board, size, squares=squares, check=check, wrap=given.get("wrap"))
            size, options = tiling.size, options.on(tiling)
            tilings[board_name(tiling)] = tiling
            if isinstance(board, str | os.PathLike) and os.path.isfile(board):  # noqa: PTH113
                files[board_name(tiling)] = Path(board).name
            if any(each.wrap != tiling.wrap for each in tilings.values()):
                raise InputError("The boards of a batch must all have the same wrap.")
        return cls(
            boards=tuple(tilings),
            strategies=texts,
            formations=formations,
            options=replace(options, limit=None),
            limits={
                (name, text): _limit(tilings[name], built[text], options)
                for name, text in product(tilings, texts)
            },
            seed=checked_seed(seed),
            runs=runs,
            measuring=measuring,
            code=code,
            board_files=files,
            objects=objects | observers,
            records_flux=bool(measuring) and options.wrap != "none",
        )

    @cached_property
    def cases(self) -> list[Case]:
        swept = product(self.boards, self.strategies, self.formations)
        return [Case(*each, self.options.wrap) for each in swept]

    @cached_property
    def case_columns(self) -> list[str]:
        """The fields of `Case` that the tables start with: those that this batch makes use of."""
        used = {"formation": any(self.formations), "wrap": self.options.wrap != "none"}
        return [name for name in Case._fields if used.get(name, True)]

    @property
    def result_columns(self) -> list[str]:
        """Those of runs.csv that follow the case."""
        return [*FIGURES, *shapes(self.size), *FLUX_COLUMNS * self.records_flux, "tiling"]

    def cells(self, case: Case) -> list[str]:
        """A case's entries in those columns."""
        return [getattr(case, name) for name in self.case_columns]

    @property
    def size(self) -> int:
        return self.options.size

    @property
    def rows(self) -> int:
        return self.runs * len(self.cases)

    def limit(self, case: Case) -> int:
        return self.limits[case.board, case.strategy]

    @property
    def shared_limit(self) -> int | None:
        """The limit, if all cases have the same."""
        first, *others = set(map(self.limit, self.cases))
        return None if others else first

    def options_for(self, case: Case) -> RunOptions:
        return replace(self.options, limit=self.limit(case), formation=case.formation)

    def strategy(self, text: str) -> Any:
        """This runs a user's code, so nothing that only reads a folder may call it."""
        return _build(text, self.code, self.objects)

    def tiling(self, text: str) -> Tiling:
        """A board or a result. A file with the same name is not looked at."""
        return tiling_of_line(text, self.size, self.options.wrap)

    def label(self, board: str) -> str:
        """A short name for a board."""
        name = self.board_files.get(board, board)
        if len(name) > 40 or list(self.board_files.values()).count(name) > 1:
            return f"board {self.boards.index(board) + 1} ({name[:16]}...)"
        return name

    def name(self, case: Case) -> str:
        """A short name for a case."""
        return f"{self.label(case.board)}, {case.rule}"

    def command(self, name: str, case: Case, seed: int) -> str:
        board = self.tiling(case.board)
        return replay_command(name, board, case.strategy, seed, self.options_for(case))

    @property
    def format_version(self) -> int:
        """The oldest format that can hold this request."""
        old_options = {name: getattr(self.options, name) for name in _FORMAT_1_OPTIONS}
        is_old = (
            self.size in _FORMAT_1_SIZES
            and self.options == RunOptions(size=self.size, **old_options)
            and self.formations == ("",)
            and self.shared_limit is not None
            and self.measuring is None
        )
        return 1 if is_old else 3 if self.records_flux else 2

    def to_json(self) -> dict[str, Any]:
        options = asdict(self.options) | {"limit": self.shared_limit}
        saved = {key: getattr(self, key) for key in ("boards", "strategies", "size")}
        saved["options"] = {name: options[name] for name in _FORMAT_1_OPTIONS}
        saved |= {key: getattr(self, key) for key in ("seed", "runs", "code", "board_files")}
        if self.format_version == 1:
            return saved
        saved |= {"records_flux": True} if self.records_flux else {}
        return saved | {
            "options": {key: options[key] for key in options if key not in ("size", "formation")},
            "formations": self.formations,
            "limits": [self.limits[each] for each in product(self.boards, self.strategies)],
            "measuring": self.measuring and asdict(self.measuring),
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        fields: dict[str, Any] = saved | {key: tuple(saved[key]) for key in SWEPT if key in saved}
        pairs = list(product(saved["boards"], saved["strategies"]))
        limits = saved.get("limits", [saved["options"]["limit"]] * len(pairs))
        fields["limits"] = dict(zip(pairs, limits, strict=True))
        fields["options"] = RunOptions(
            size=fields.pop("size"), **saved["options"] | {"limit": None}
        )
        if saved.get("measuring"):
            fields["measuring"] = Measuring(**saved["measuring"])
        return cls(**fields)


def _listed(given: Any) -> list[Any]:
    """From none, one or several."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if is_several else [given] * (given is not None)


def _strategy_texts(given: Iterable[GivenStrategy]) -> tuple[tuple[str, ...], dict[str, bytes]]:
    texts: list[str] = []
    objects: dict[str, bytes] = {}
    for each in given:
        if isinstance(each, str):
            # A file may be called =x.py.
            swept = expand_sweep(spelled_out(each))
            texts += [f"./{text}" if text.startswith(FORMULA_STARTS) else text for text in swept]
        else:
            name, strategy = named_strategy(each)
            texts.append(numbered(name, objects))
            objects[texts[-1]] = cloudpickle.dumps(strategy)
    return tuple(dict.fromkeys(texts)), objects


def _formation_texts(given: list[str]) -> tuple[str, ...]:
    texts = [text for each in given for text in expand_formations(spelled_out(each))]
    # Spaces and line ends are dropped, as they are for one run.
    return tuple(dict.fromkeys("".join(text.split()) for text in texts)) or ("",)


def _limit(board: Tiling, strategy: Any, options: RunOptions) -> int:
    given = options.limit
    return int(strategy.default_limit(prepared(board, options))) if given is None else given


def _build(text: str, code: dict[str, str], objects: dict[str, bytes]) -> Any:
    return cloudpickle.loads(objects[text]) if text in objects else make_strategy(text, code)
