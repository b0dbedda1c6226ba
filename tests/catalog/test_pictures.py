import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from deckcheck import web
from deckcheck.catalog.pictures import SIZE
from deckcheck.core import limits
from deckcheck.exports.deck_picture import FRAMES
from tests.catalog.services import EVERY_PATH, INVENTED, PICTURE, PRODECK, picture, prodeck
from tests.decks import DARK_MAGICIAN, POT_OF_GREED
from tests.paths import SAMPLES

RED = (200, 0, 0)


@pytest.fixture
def deck(tmp_path):
    def deck(*passcodes):
        (tmp_path / "deck.ydk").write_text("\n".join(["#main", *map(str, passcodes)]))
        return tmp_path / "deck.ydk"

    return deck


@pytest.fixture
def fetch(run, services, deck):
    def fetch(*passcodes):
        services.answers.clear()
        return run("update", "--mirror", services.url, "--pictures", deck(*passcodes))

    return fetch


def stored(home):
    return sorted(int(path.stem) for path in home.glob("pictures/*"))


def test_each_picture_is_fetched_once_and_only_by_an_id_that_the_source_has(fetch, update, services, home):
    first, second, unlisted = INVENTED
    services.files |= {PRODECK: prodeck([first, second])} | {
        PICTURE.format(each): picture() for each in INVENTED
    }
    update()
    result = fetch(first, first + 2, second, unlisted, 12345)
    assert services.answers == [(PICTURE.format(first), 200), (PICTURE.format(second), 200)]
    assert (result.exit_code, result.stdout, stored(home)) == (
        0,
        "Pictures: 2 new pictures\n",
        [first, second],
    )
    assert f"there is none for Salt & Pepper {unlisted}" in result.stderr
    fetch(first, second)
    assert services.answers == []


@pytest.mark.parametrize(
    "body",
    [
        None,
        b"<svg onload='x'/>",
        picture()[:300],
        picture() + bytes(limits.PICTURE.most),
        picture((4000, 4000), kind="PNG"),
    ],
    ids=["missing", "markup", "cut", "heavy", "vast"],
)
def test_a_bad_reply_costs_that_picture_only(fetch, services, home, body):
    services.files |= {PICTURE.format(DARK_MAGICIAN): body, PICTURE.format(POT_OF_GREED): picture()}
    assert "none for Dark Magician" in fetch(DARK_MAGICIAN, POT_OF_GREED).stderr
    assert stored(home) == [POT_OF_GREED]


def test_a_host_that_refuses_is_left_alone(run, services):
    services.faults = {EVERY_PATH: [429] * 40}
    result = run("update", "--mirror", services.url, "--pictures", SAMPLES / "swordsoul.json")
    assert (result.exit_code, len(services.answers)) == (2, 3)
    assert "429" in result.stderr


def test_an_edopro_folder_gives_its_pictures(run, deck, home, tmp_path):
    pics = tmp_path / "edopro" / "pics"
    (pics / "field").mkdir(parents=True)
    (pics / f"{DARK_MAGICIAN}.png").write_bytes(picture((813, 1185), kind="PNG"))
    (pics / f"{POT_OF_GREED}.jpg").write_bytes(picture())
    (pics / "field" / "1.jpg").write_bytes(picture())
    (pics / "2.jpg").write_bytes(b"")
    assert run("update", "--from", pics.parent, "--pictures", deck(POT_OF_GREED)).exit_code == 0
    assert stored(home) == [POT_OF_GREED]
    result = run("update", "--from", pics.parent)
    assert (result.exit_code, stored(home)) == (0, [DARK_MAGICIAN, POT_OF_GREED])
    assert "2.jpg: it is not a card's picture" in result.stderr
    assert Image.open(BytesIO((home / "pictures" / f"{DARK_MAGICIAN}.jpg").read_bytes())).size == SIZE


def test_a_decks_picture_has_tiles_until_pictures_are_stored(run, fetch, services, deck, home, tmp_path):
    def first_card():
        assert run("convert", deck(POT_OF_GREED), tmp_path / "deck.png", "--force").exit_code == 0
        return Image.open(BytesIO((tmp_path / "deck.png").read_bytes())).getpixel((230, 380))

    plain = first_card()
    services.files[PICTURE.format(POT_OF_GREED)] = picture(colour=RED)
    fetch(POT_OF_GREED)
    assert plain != first_card() == pytest.approx(RED, abs=4)
    (home / "pictures" / f"{POT_OF_GREED}.jpg").write_bytes(b"damaged")
    assert first_card() == plain


@pytest.mark.smoke
def test_any_name_and_any_number_of_copies_fit_a_picture(run, tmp_path):
    source = tmp_path / "灰流うらら <b>.txt"
    source.write_text(f"900 Pot of Greed\n1 {'W' * 70}\n2 灰流 🂡 Ωμέγα", encoding="utf-8")
    assert run("convert", source, tmp_path / "deck.png").exit_code == 0
    with Image.open(tmp_path / "deck.png") as drawn:
        assert drawn.height < drawn.width


def test_the_pictures_frames_are_the_web_apps():
    sheet = (Path(web.__file__).parent / "static" / "css" / "tiles.css").read_text(encoding="utf-8")
    for name, colours in FRAMES.items():
        assert re.search(rf"\.frame-{name}\b.*--frame: (#\w+); --ink: (#\w+)", sheet).groups() == colours
