"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAVING_FLAGS = {"-o", "--output", "--out", "--log", "--record", "--plot", "--graph"}
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    """Each example's language and text, and the `output` block that follows it, if one does."""
    pattern = r"^```(sh|python)\n(.*?)^```\n(?:\n```output\n(.*?)^```)?"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.M | re.S)


def printed_by(cli, line):
    """A command must succeed, say something, and write the files that it names."""
    words = shlex.split(line, comments=True)[1:]
    result = cli(*words)
    assert result.status == 0, (line, result.err)
    saved = [Path(name) for flag, name in pairwise(words) if flag in SAVING_FLAGS]
    assert result.out.strip() or saved, line
    for path in saved:
        assert any(path.iterdir()) if path.is_dir() else path.stat().st_size, line
    if "--json" in words:
        assert isinstance(result.json(), dict)
    return result.out


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_examples(page, cli, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, text, output in blocks(page):
        if language == "sh":
            lines = re.findall(r"^pentomata .*", text.replace("\\\n", " "), re.M)
            printed = "".join([printed_by(cli, line) for line in lines])
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(output or "...", printed, flags), printed
        elif text.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(example, clear_globs=False).failed == 0, capsys.readouterr().out
            names = example.globs
        else:
            exec(text, names)
            capsys.readouterr()


@every_page
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
