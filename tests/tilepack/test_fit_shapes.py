"""Whatever way a shape is brought, it reads as that shape, or is refused."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from automata.support.errors import InputError
from tilepack.fit import pictures
from tilepack.fit.masks import count_parts, cropped
from tilepack.fit.shapes import read_shape

# A boot, which no turn or mirror leaves alone.
BOOT = [(40, 20), (110, 20), (110, 130), (200, 150), (200, 200), (40, 200)]
SIZE = 240, 220


def drawn(mode="L", ground=255, ink=0):
    picture = Image.new(mode, SIZE, ground)
    ImageDraw.Draw(picture).polygon(BOOT, ink)
    return picture


def outlined(gap=0):
    picture = Image.new("L", SIZE, 255)
    ImageDraw.Draw(picture).line([*BOOT, (40, 20 + gap)], 0, 3)
    return picture


def photographed(picture, noise=12):
    """Grey on paper that darkens towards one corner."""
    y, x = np.indices(SIZE[::-1])
    light = 240 - 0.25 * x - 0.0012 * y**2
    grain = np.random.default_rng(1).normal(0, noise, light.shape)
    levels = light * (0.35 + 0.65 * np.asarray(picture) / 255) + grain
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def on_a_card():
    picture = Image.new("RGBA", (300, 300))
    picture.paste(drawn(), (20, 30))
    return picture


def framed(picture, ink=0, inset=0, width=2):
    box = inset, inset, SIZE[0] - 1 - inset, SIZE[1] - 1 - inset
    ImageDraw.Draw(picture).rectangle(box, outline=ink, width=width)
    return picture


def turned_by_a_phone():
    tags = Image.Exif()
    tags[0x0112] = 6
    return drawn().rotate(90, expand=True), {"exif": tags}


def speckled():
    picture = drawn()
    for corner in (5, 5), (220, 30), (70, 100):
        picture.paste(255 - picture.getpixel(corner), (*corner, corner[0] + 2, corner[1] + 2))
    return picture


PICTURES = {
    "dark.png": lambda: (drawn(), {}),
    "light.png": lambda: (drawn(ground=0, ink=255), {}),
    "bits.png": lambda: (drawn("1", 1, 0), {}),
    "yellow.png": lambda: (drawn("RGB", "white", "yellow"), {}),
    "equally-bright.png": lambda: (drawn("RGB", (0, 130, 0), (255, 0, 0)), {}),
    "black-on-clear.png": lambda: (drawn("RGBA", (0, 0, 0, 0), "black"), {}),
    "white-on-clear.png": lambda: (drawn("LA", (255, 0), (255, 255)), {}),
    "faint-on-clear.png": lambda: (drawn("RGBA", (0, 0, 0, 0), (0, 0, 0, 90)), {}),
    "card.png": lambda: (on_a_card(), {}),
    "framed.png": lambda: (framed(drawn()), {}),
    "framed-within.jpg": lambda: (framed(drawn(), inset=6, width=3), {}),
    "framed-yellow.png": lambda: (framed(drawn("RGB", "white", "yellow"), width=8), {}),
    "framed-light.png": lambda: (framed(drawn(ground=0, ink=255), 255), {}),
    "framed-clear.png": lambda: (framed(drawn("RGBA", (0, 0, 0, 0), "black"), "black"), {}),
    "framed-outline.png": lambda: (framed(outlined(), width=1), {}),
    "palette.png": lambda: (drawn().convert("P"), {"transparency": 255}),
    "deep.png": lambda: (Image.fromarray(np.asarray(drawn(ink=70)).astype(np.uint16) * 257), {}),
    "cmyk.jpg": lambda: (drawn("CMYK", (0, 0, 0, 0), (0, 255, 255, 0)), {}),
    "phone.JPG": turned_by_a_phone,
    "noisy.jpeg": lambda: (photographed(drawn(), 20), {"quality": 30}),
    "large.jpg": lambda: (drawn().resize((1920, 1760)), {}),
    "speckled.png": lambda: (speckled(), {}),
    "cropped.png": lambda: (drawn().crop((40, 20, 201, 201)), {}),
    "outline.png": lambda: (outlined(), {}),
    "open-outline.png": lambda: (outlined(gap=5), {}),
    "pencil.jpg": lambda: (photographed(outlined(), 5), {}),
    "really-a-png.jpg": lambda: (drawn(), {"format": "PNG"}),
}


def mask_of(shape, squares=None):
    return read_shape(shape, squares)[0].mask


def lines(mask):
    return "/".join("".join(".#"[int(each)] for each in row) for row in mask)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_gives_its_shape(name, tmp_path):
    picture, options = PICTURES[name]()
    picture.save(tmp_path / name, **options)
    wanted = cropped(np.asarray(drawn()) == 0)
    found = np.asarray(Image.fromarray(mask_of(tmp_path / name)).resize(wanted.shape[::-1]))
    assert (found & wanted).sum() / (found | wanted).sum() > 0.95


def test_a_square_ring_is_no_frame(tmp_path):
    framed(Image.new("L", SIZE, 255), inset=10, width=50).save(tmp_path / "ring.png")
    assert mask_of(tmp_path / "ring.png").mean() == pytest.approx(1 - 120 * 100 / 44000, abs=0.02)


def test_a_thick_ring_stays_a_ring_and_two_lines_make_one(tmp_path):
    thick, lined = Image.new("L", (200, 200), 255), Image.new("L", (200, 200), 255)
    ImageDraw.Draw(thick).ellipse((10, 10, 190, 190), outline=0, width=45)
    for box in (10, 10, 190, 190), (55, 55, 145, 145):
        ImageDraw.Draw(lined).ellipse(box, outline=0, width=2)
    for picture in thick, lined:
        picture.save(tmp_path / "ring.png")
        assert mask_of(tmp_path / "ring.png").mean() == pytest.approx(np.pi / 4 * 0.75, abs=0.02)


@pytest.mark.parametrize(
    "blank",
    [
        Image.new("L", SIZE, 255),
        Image.new("RGB", SIZE),
        Image.new("RGBA", SIZE),
        Image.new("L", (1, 1)),
        photographed(Image.new("L", SIZE, 255)),
        Image.fromarray(np.random.default_rng(2).integers(0, 256, SIZE, np.uint8)),
    ],
)
def test_a_blank_picture_is_refused(blank, tmp_path):
    blank.save(tmp_path / "blank.png")
    with pytest.raises(InputError, match="is blank"):
        read_shape(tmp_path / "blank.png")


@pytest.mark.parametrize("name", ["cut.png", "cut.jpg"])
def test_a_damaged_picture_is_refused(name, tmp_path):
    photographed(drawn()).save(path := tmp_path / name)
    whole = path.read_bytes()
    for damaged in b"", b"a text", whole[:30], whole[: len(whole) // 2]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="is damaged"):
            read_shape(path)


def test_a_vector_drawing_is_not_taken_for_a_text_drawing(tmp_path):
    (tmp_path / "heart.svg").write_text("<svg>\n<g/>\n</svg>\n")
    with pytest.raises(InputError, match="neither PNG nor JPEG"):
        read_shape(tmp_path / "heart.svg")


def test_a_vast_or_missing_picture_is_refused(tmp_path):
    Image.new("1", (8001, 8000)).save(tmp_path / "vast.png")
    with pytest.raises(InputError, match=f"limit of {pictures.MOST_PIXELS:,} pixels"):
        read_shape(tmp_path / "vast.png")
    with pytest.raises(InputError, match="no such file"):
        read_shape(tmp_path / "missing.png")
    with pytest.raises(InputError, match="neither text:WORD nor one of heart"):
        read_shape("haert")


@pytest.mark.parametrize(
    "text",
    [
        "  *\n ***\n*****\n*****\n",
        "  *\n * *\n*   *\n*****\n",
        "  x\r\n x x\r\nx   x\r\nxxxxx",
        "  ^\n / \\\n/   \\\n-----\n",
        "..#..\n.###.\n#####\n#####\n",
        "..#..\n.#.#.\n#...#\n#####\n",
        "A house\n\n  *\n * *\n*   *\n*****\n",
        "ooXoo\noXXXo\nXXXXX\nXXXXX\n",
        "##.##\n#...#\n.....\n.....\n",
        "A house\n\n##.##\n#...#\n.....\n.....\n",
        "0,0,1,0,0\n0,1,1,1,0\n1,1,1,1,1\n1,1,1,1,1\n",
        "    *\n  * * *\n* * * * *\n* * * * *\n",
    ],
)
def test_a_text_drawing_may_be_a_sketch_or_a_board_and_hollow(text, tmp_path):
    (tmp_path / "house.txt").write_text(text, newline="")
    assert lines(mask_of(tmp_path / "house.txt")) == "..#../.###./#####/#####"


def test_a_board_keeps_its_holes_and_a_mark_can_be_named():
    board = "......\n......\n..##..\n..##..\n......\n......\n"
    assert mask_of(board).sum() == 32
    assert lines(mask_of(board, "#")) == "##/##"


def test_a_word_keeps_its_dots_and_holes_however_fat():
    for variant in read_shape("text:Bi"):
        assert (count_parts(variant.mask), count_parts(~np.pad(variant.mask, 1))) == (3, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "blank"), ("  ", "blank"), ("A" * 41, "limit"), ("\U000f1234", "U.F1234")],
)
def test_a_word_that_cannot_be_set_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_shape(f"text:{text}")


@pytest.mark.parametrize("blank", ["0", "", "nan", "NA"])
def test_an_empty_cell_of_a_table_is_no_part_of_the_shape(blank, tmp_path):
    (table := tmp_path / "shape.csv").write_text(f"{blank},1,1,{blank}\n1,1,1,1\n{blank},1,0,0\n")
    assert read_shape(table)[0].mask.tolist() == [[0, 1, 1, 0], [1, 1, 1, 1], [0, 1, 0, 0]]


@pytest.mark.parametrize("text", ["0,1,1\n1,1,1\nn/a,1,1", "0,1,1,\n1,1,1,middle\n0,1,1,"])
def test_a_word_in_a_table_is_refused(text, tmp_path):
    (table := tmp_path / "shape.csv").write_text(text)
    with pytest.raises(InputError, match="in place of a square's mark"):
        read_shape(table)
