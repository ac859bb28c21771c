"""Runs that are worth watching."""

from typing import NamedTuple

from strategies.running.run import Run
from viewer.story.setup import Setup


class Demo(NamedTuple):
    title: str
    words: str
    sketch: str
    board: str
    strategy: str | None = None
    wrap: str = "none"
    duplicated: str = ""
    """Marks in the sketch."""

    def setup(self) -> Setup:
        """With a new seed each time."""
        return Setup.of(Run(self.board, self.strategy, wrap=self.wrap))


LIBRARY = (
    Demo(
        "A million squares",
        "All tiles act at once, and a froth settles into a few sparks.",
        "0011.22333/0411222.33/0441552666/.44775.566/8877755996/888.799999",
        "800x1250",
        "local:sight=0",
    ),
    Demo(
        "Each by what it sees",
        "The same rule, slowly: who bids, who wins, and what a tile sees.",
        "ddab.ee/ddabbee/dcaa.e./cc.a.ff",
        "6x10",
        "local",
        duplicated="de",
    ),
    Demo(
        "1,285 nonominoes",
        "A front lays every shape of nine squares, the roughest first.",
        "0001112222../0011111222../0003314422../0333344455../6333444555../66664455..../6666.55.....",
        "nonominoes",
    ),
    Demo(
        "Squares organise",
        "One rule takes sixty loose squares to all twelve pentominoes.",
        "aab.cc/abbbcd/aa.bcd/.ee.cd",
        "6x10",
        "organise",
    ),
    Demo(
        "Form, then recut",
        "Tiles form, and pair moves wear the duplicates away.",
        "ddaee/ddaee/daaeb/cabbb/ccccb",
        "6x10",
        duplicated="de",
    ),
    Demo(
        "108 heptominoes",
        "Every shape of seven squares, once each, on one board.",
        "000011222/000111122/333444122/333445555/634475855/667778888/666677788",
        "heptominoes",
    ),
    Demo(
        "369 octominoes",
        "The same with eight squares: millions of steps.",
        "0001111222/0001111222/0333445522/0334445556/7333455566/7777446666/7878899996/7888889999",
        "octominoes",
    ),
    Demo(
        "A crowd forms",
        "2,400 squares settle into tiles, with nobody in charge.",
        "aa.bb.cc.d/a.ebb.c.dd/.eeefgg..h/i.e.ffg.hh/ii.jj..k.h/.l.jmm.kk./ll..m.n.k.",
        "40x60",
        "form",
    ),
    Demo(
        "On a torus",
        "Tiles leave the board on one side, and return on the other.",
        "011420/001220/331123/344423",
        "12x15",
        "adaptive",
        "torus",
    ),
    Demo(
        "The wanderer",
        "One square is handed from tile to tile, and reshapes each.",
        "aabbb/aa.cb/ddccb/dddcc",
        "6x10",
        "wander",
    ),
    Demo(
        "A shortest plan",
        "An exact search finds the fewest pair moves to a solution.",
        "aaaab/accbb/dcccb/ddddb",
        "6x10",
        "plan",
    ),
    Demo(
        "Backtracking",
        "The classic way: place a piece, and take it back when stuck.",
        "aabccc.../abbb.c.../aab..c...",
        "3x20",
        "backtrack",
    ),
)
