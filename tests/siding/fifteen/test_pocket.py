from html import escape

import pdfplumber
import pytest
from PIL import Image

MARKUP = '<script>alert(1)</script> & <font size="90">'


@pytest.fixture
def pocket(run, saved, tmp_path):
    def pocket(name, *options):
        return run("side", "guide", saved, "--pocket", "-o", tmp_path / name, *options)

    run(
        "side",
        "plan",
        saved,
        "../a/b",
        "--going",
        "second",
        "--out",
        "2 veiler",
        "--in",
        "2 nibiru",
        "--note",
        MARKUP,
    )
    return pocket


def test_the_page_holds_every_plan_and_nothing_that_runs_or_loads(pocket, saved, deck_of, tmp_path):
    pocket("pocket.html")
    page = (tmp_path / "pocket.html").read_text()
    assert page.count("<section") == len(deck_of(saved).plans)
    assert [each for each in ("<script", "http", "src=") if each in page.replace("http-equiv", "")] == []
    last = page.rpartition("<section")[2]
    assert escape(MARKUP, quote=False).replace('"', "&#34;") in last
    assert "<b>OUT</b> 2 Nibiru, the Primal Being" in last.partition("back to the registered list")[2]
    assert "→" in last


def test_each_plan_is_a_card_the_size_of_a_sleeve_and_its_text_stays_on_it(
    run, pocket, saved, deck_of, tmp_path
):
    run("side", "plan", saved, "W" * 60, "--going", "both", "--note", "A long note. " * 150)
    run("side", "plan", saved, "Tenth", "--going", "first")
    pocket("pocket.pdf")
    with pdfplumber.open(tmp_path / "pocket.pdf") as pdf:
        cards = [(page, rect) for page in pdf.pages for rect in page.rects if rect["stroke"]]
        boxes = [(page, (rect["x0"], rect["top"], rect["x1"], rect["bottom"])) for page, rect in cards]
        assert len(cards) == len(deck_of(saved).plans)
        assert {
            (round(rect["width"] / 72 * 25.4), round(rect["height"] / 72 * 25.4)) for _, rect in cards
        } == {(59, 86)}
        assert all(len(page.crop(box).chars) == len(page.within_bbox(box).chars) for page, box in boxes)
        assert "<script>alert(1)</script>" in "".join(page.extract_text() for page in pdf.pages)


def test_each_matchup_is_a_picture_beside_the_name_given(pocket, saved, deck_of, tmp_path):
    assert pocket("me.png").exit_code == 0
    pictures = list(tmp_path.glob("me-*.png"))
    assert len(pictures) == len({plan.matchup for plan in deck_of(saved).plans})
    with Image.open(tmp_path / "me-Labrynth.png") as picture:
        assert (picture.width, picture.height >= 2160) == (1080, True)
    for path in pictures[1:]:
        path.unlink()
    assert pocket("me.png").exit_code == 2
    assert list(tmp_path.glob("me-*.png")) == pictures[:1]


def test_a_stale_plan_says_so(run, pocket, saved, tmp_path):
    run("deck", "remove", saved, "3 veiler")
    pocket("pocket.html")
    assert "Stale: do not play this plan." in (tmp_path / "pocket.html").read_text()


def test_it_needs_a_file_of_a_known_kind(run, pocket, saved):
    assert ".html, .pdf or .png" in pocket("pocket.xlsx").stderr
    assert run("side", "guide", saved, "--pocket").exit_code == 2
