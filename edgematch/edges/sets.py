"""The named sets of pieces. They are other people's data, so they are fetched and not shipped."""

import logging
import os
import shutil
import tempfile
from pathlib import Path

from automata.support.errors import InputError, PentomataError
from automata.support.files import reason, replacing

FOLDER_VARIABLE = "PENTOMATA_SETS"
ORIGIN = (
    "https://raw.githubusercontent.com/jwortmann/Eternity2Puzzles.jl/"
    "6d28c92fbab065a6d385348e3fae5c407881e1bc/pieces"
)
_SECONDS_OF_SILENCE = 30


SETS = {
    "eternity2": "14b5ff7ef4c05a9bb29c8ca79358418a8daa8b1a6d64c6183b959c53a6d46f2e",
    "meta_10x10": "6232a068516b0d1f4e7879b9843c16c18ecbba466a4ba64c530fa415830e22bb",
    "meta_12x12": "b34e37bfabbb1fb1ef5bfad1e23fee8708c1aba4d1cb13e5f5fbcf3563951a0d",
    "meta_14x14": "819d8c6647a158ecc88367ccc0d99ee169e4129ad61b9988be58db31b47358ee",
    "meta_16x16": "34f7132e32a7350f4dc0bfba93ba8a8bccf01548fb3105a517f86160079ab991",
    "clue1": "ecabf0705cccd62f1b17a2505eb6f829acc9f2e06fcf4e264d8418750fcfa712",
    "clue2": "ff5446b479366ced3956a865344ca2aa0933503c49215b2f4eba1b8ea96a2bdf",
    "clue3": "302dc53673e9411f17038efbccdacbdb5f815cc40ce7ba277e001c4458f5aa09",
    "clue4": "292ae935e48bf8f81e33fe2871bafd5b6dbb4bfaca1a177186783eaa5727e95e",
}
"""Each with the SHA-256 of its file."""

# Of eternity2: the piece that its rules fix, and those that solving the clue puzzles revealed.
STARTER = {"I8": (139, 2)}
HINTS = {"C3": (208, 3), "C14": (255, 3), "N3": (181, 3), "N14": (249, 0)}


def cache_folder() -> Path:
    import pooch

    return Path(pooch.os_cache("pentomata")) / "sets"


def file_of(name: str) -> str:
    return "e2pieces.txt" if name == "eternity2" else f"{name}.txt"


def find_set(name: str) -> Path:
    file = file_of(name)
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and Path(folder, file).is_file():
        return Path(folder, file)
    if (cached := cache_folder() / file).is_file():
        return cached
    raise InputError(
        f"The set {name} is not {f'in {folder} or the cache' if folder else 'here yet'}; run "
        f"`pentomata edges download`, or point {FOLDER_VARIABLE} at a folder with {file}."
    )


def download(mirror: str | None = None) -> Path:
    """Put the named sets in the user's cache, all of them or none, and return that folder."""
    import pooch

    address = ORIGIN if mirror is None else mirror.rstrip("/")
    if not address.startswith(("http://", "https://")):
        raise InputError(f"A mirror's address starts with http:// or https://, unlike {mirror!r}.")
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=_SECONDS_OF_SILENCE)
    cache = cache_folder()
    missing = [
        (file, sha256)
        for file, sha256 in zip(map(file_of, SETS), SETS.values(), strict=True)
        if not (cache / file).is_file() or pooch.file_hash(str(cache / file)) != sha256
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for file, sha256 in missing:
            url = f"{address}/{file}"
            try:
                pooch.retrieve(url, f"sha256:{sha256}", file, scratch, downloader=downloader)
            except OSError as error:
                raise PentomataError(f"Cannot download {url}: {_failure(error)}.") from error
            except ValueError as error:
                raise PentomataError(f"The checksum of {url} is wrong; nothing is kept.") from error
        cache.mkdir(parents=True, exist_ok=True)
        for file, _ in missing:
            with replacing(cache / file) as copy:
                shutil.copyfile(Path(scratch, file), copy)
    return cache


def _failure(error: OSError) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answers {response.status_code}"
    return reason(error) if error.strerror else "the connection failed"
