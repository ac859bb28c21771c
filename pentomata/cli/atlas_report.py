"""What `pentomata atlas` prints."""

from collections import Counter

from automata.model.tiling import Tiling
from automata.support.words import count_of
from experiments.atlas.classes import Classes
from experiments.atlas.survey import Atlas, Survey
from pentomata.cli.output import print_json, print_table, print_tiling
from tilepack.classes.transformations import KINDS

_MOST_SIZES_SHOWN = 12


def print_report(survey: Survey, json: bool) -> None:
    atlas = survey.atlas
    if json:
        facts = {k: v.line() if isinstance(v, Tiling) else v for k, v in vars(atlas).items()}
        classes = survey.classes and _class_facts(survey.classes)
        print_json(facts | {"verdict": atlas.verdict, "classes": classes})
        return
    if atlas.tilings:
        _print_counts(atlas, atlas.tilings)
        if atlas.by_distance:
            _print_distances(atlas, atlas.by_distance)
        if survey.classes and survey.classes.solutions:
            _print_classes(survey.classes)
    print(*atlas.shortfalls, atlas.verdict, sep="\n")
    if atlas.witness and atlas.proper != 0:
        print("\nThis one is stranded:")
        print_tiling(atlas.witness)


def _print_counts(atlas: Atlas, tilings: int) -> None:
    proper = "" if atlas.proper is None else f", {atlas.proper:,} of them proper"
    print(f"{count_of(tilings, 'tiling')}{proper}.\n")
    if atlas.by_distinct:
        _print_shares("distinct shapes", atlas.by_distinct, 1, tilings)
    if atlas.components:
        sizes = list(Counter(atlas.components).items())
        shown = [f"{size:,}{f' (×{n:,})' * (n > 1)}" for size, n in sizes[:_MOST_SIZES_SHOWN]]
        shown += ["and smaller"] * (len(sizes) > _MOST_SIZES_SHOWN)
        settled = "settled " * bool(atlas.undecided)
        print(
            f"{count_of(len(atlas.components), settled + 'component')}, of size {'; '.join(shown)}."
        )
    if atlas.undecided:
        print(f"The components of {count_of(atlas.undecided, 'tiling')} are undecided.")
    print()


def _print_shares(heading: str, counts: list[int], first: int, total: int) -> None:
    rows = [
        (n, f"{count:,}", f"{100 * count / total:.3g}%") for n, count in enumerate(counts, first)
    ]
    print_table([heading, "tilings", "share"], rows, left=0)
    print()


def _print_distances(atlas: Atlas, by_distance: list[int]) -> None:
    _print_shares("moves from a proper tiling", by_distance, 0, atlas.tilings or 1)
    if atlas.farthest:
        print(f"A farthest tiling, {count_of(len(by_distance) - 1, 'move')} away:")
        print_tiling(atlas.farthest)
        print()


def _print_classes(classes: Classes) -> None:
    members = classes.members()
    print(
        f"{count_of(len(classes.solutions), 'unique solution')} in {len(members):,} "
        f"class{'es' * (len(members) != 1)}; the largest has {len(members[0]):,}.\n"
    )
    lengths = [classes.lengths(kind) for kind in KINDS]
    rows = [["classes by this kind alone", *(len(classes.members((kind,))) for kind in KINDS)]]
    rows.append(["links", *(each.total() for each in lengths)])
    for key in sorted(set().union(*lengths), key=lambda key: (not key[0], key[1], not key[2])):
        reachable, moves, shortest = key
        label = f"{'at most ' * (not shortest)}{count_of(moves, 'move')}"
        label = {True: label, False: "no moves do it", None: "undecided"}[reachable]
        rows.append([f"  {label}", *(each[key] for each in lengths)])
    print_table(["", *(kind.replace("_", " ") for kind in KINDS)], rows)
    print()


def _class_facts(classes: Classes) -> dict[str, object]:
    keys = "reachable", "moves", "shortest"
    return {
        "unique": len(classes.solutions),
        "sizes": [len(each) for each in classes.members()],
        "links": [
            {"kind": kind, **dict(zip(keys, key, strict=True)), "links": links}
            for kind in KINDS
            for key, links in sorted(classes.lengths(kind).items(), key=lambda item: item[0][1])
        ],
    }
