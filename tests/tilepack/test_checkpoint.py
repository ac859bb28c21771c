import json
import random
import shutil
import subprocess
import time

import pytest

import pentomata
from automata.support.errors import InputError
from tests.commands import PENTOMATA
from tests.reference import DATA
from tilepack.search import checkpoint, tasks


@pytest.fixture
def dies_after_three_saves(monkeypatch):
    saves, write_text = [], checkpoint.write_text

    def write_and_perhaps_die(path, text):
        write_text(path, text)
        saves.append(path)
        if len(saves) % 3 == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "write_text", write_and_perhaps_die)
    monkeypatch.setattr(checkpoint, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVING", 0)
    monkeypatch.setattr(tasks, "_FUEL", 500)


def with_retries(work):
    for deaths in range(1000):
        try:
            return work(1 + deaths % 3), deaths
        except KeyboardInterrupt:
            pass
    raise AssertionError("The search makes no progress.")


@pytest.mark.usefixtures("dies_after_three_saves")
def test_counts_and_lists_survive_interruptions(tmp_path):
    counted, deaths = with_retries(lambda n: pentomata.count("4x15", jobs=n, resume=tmp_path / "c"))
    assert counted == (1472, 368) and deaths > 0
    listed, deaths = with_retries(
        lambda n: list(pentomata.solve("4x15", jobs=n, resume=tmp_path / "s"))
    )
    assert listed == list(pentomata.solve("4x15")) and deaths > 2


def test_the_sample_of_format_1_resumes(tmp_path):
    sample = shutil.copy(DATA / "checkpoint-1.json", tmp_path)
    assert 0 < json.loads((DATA / "checkpoint-1.json").read_text())["solutions"] < 129168
    assert pentomata.count("8x8", "pentominoes,O4", resume=sample) == (129168, 16146)


def test_other_files_are_refused_and_left_alone(tmp_path):
    path = tmp_path / "count.json"
    pentomata.count("5x5", resume=path)
    good = path.read_text()
    with pytest.raises(InputError, match="another puzzle"):
        pentomata.count("5x6", resume=path)
    with pytest.raises(InputError, match="another puzzle"):
        pentomata.count("5x5", one_sided=True, resume=path)
    with pytest.raises(InputError, match="with --count"):
        pentomata.solve("5x5", resume=path)
    for text, message in [
        (good.replace("856", "857"), "damaged"),
        (good[:-20], "damaged"),
        (good.replace('"format": 1', '"format": 2'), "format"),
        ("My thesis", "not a checkpoint"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            pentomata.count("5x5", resume=path)
        assert path.read_text() == text


@pytest.mark.slow
def test_a_count_that_is_killed_at_random_moments(tmp_path):
    board, pieces, path, rng = (
        "5x13",
        "pentominoes,I2,L3",
        tmp_path / "count.json",
        random.Random(1),
    )
    left_alone = pentomata.count(board, pieces)
    command = [*PENTOMATA, "solve", board, "--pieces", pieces, "--count"]
    kills = 0
    while True:
        before = path.read_bytes() if path.exists() else None
        with subprocess.Popen(
            [*command, "--json", "--resume", path], stdout=subprocess.PIPE
        ) as child:
            while child.poll() is None and (not path.exists() or path.read_bytes() == before):
                time.sleep(0.01)
            try:
                output, _ = child.communicate(timeout=rng.uniform(0, 0.8) if kills < 6 else None)
                break
            except subprocess.TimeoutExpired:
                child.kill()
                kills += 1
    assert json.loads(output) == left_alone._asdict() and kills >= 2
