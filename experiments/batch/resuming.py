"""Whether a request may carry on in a folder that holds a batch already."""

from dataclasses import asdict, replace

from automata.support.errors import InputError
from automata.support.shells import command_line
from experiments.batch.folder import Folder
from experiments.batch.request import SWEPT, Request


def continuation(folder: Folder, request: Request, *, seed_given: bool) -> Request:
    """The request in the folder's terms. It may add runs, and values to any sweep."""
    saved = folder.request
    seed = request.seed if seed_given else saved.seed
    request = _spelled_as(saved, replace(request, seed=seed, records_flux=saved.records_flux))
    if difference := _difference(saved, request):
        raise InputError(f"{folder.path} holds a batch with {difference}; choose another folder.")
    if request.runs * len(saved.cases) < folder.rows_done:
        raise InputError(f"{folder.path} holds more than {request.runs:,} runs already.")
    return request


def _spelled_as(saved: Request, request: Request) -> Request:
    """A folder may hold a strategy's text with a stray line end in it."""
    stored = {str(case.spec): case.strategy for case in saved.cases}
    spelling = {
        text: text if text in saved.strategies else stored.get(text, text)
        for text in request.strategies
    }
    limits = {(case.board, spelling[case.strategy]): request.limit(case) for case in request.cases}
    return replace(request, strategies=tuple(spelling.values()), limits=limits)


def _difference(saved: Request, request: Request) -> str | None:
    """The first thing that the folder has and the request lacks."""
    if saved.measuring != request.measuring:
        return command_line(saved.measuring.flags()) if saved.measuring else "no --measure"
    ours, theirs = ({"seed": each.seed} | asdict(each.options) for each in (saved, request))
    for key, value in ours.items():
        if value != theirs[key]:
            shown = " ".join(value) if isinstance(value, tuple) else value
            return f"{key.replace('_', '-')} {'none' if shown == '' else shown}"
    for key in SWEPT:
        if set(values := getattr(saved, key)) - set(getattr(request, key)):
            shown = " ".join(each or "''" for each in values)
            named = "other boards" if key == "boards" else f"{key} {shown}"
            return f"{named}, which an extension must list too"
    for case in saved.cases:
        if saved.limit(case) != request.limit(case):
            return f"limit {saved.limit(case)}"
    # A folder need not hold every file: the first version kept no files of pieces.
    for name, text in saved.code.items():
        if request.code.get(name, text) != text:
            is_observer = saved.measuring and name in str(saved.measuring.observe)
            return f"another version of the {'observer' if is_observer else 'strategy'}'s {name}"
    return None
