import pytest

from tests.decks import (
    ASH,
    ASH_OTHER_ART,
    DARK_MAGICIAN,
    FLASH_KNIGHT,
    LINK_SPIDER,
    MONSTER_REBORN,
    POT_OF_GREED,
    UTOPIA,
    checked,
    codes,
    padded,
    sample,
    ydk,
)
from tests.paths import SAMPLES

HARPIE_LADY, HARPIE_LADY_1, DROLL, CYBER_STEIN, RAIGEKI = 76812113, 91932350, 94145021, 69015963, 12580477
UNKNOWN = list(range(900_000_001, 900_000_100))


@pytest.mark.parametrize(
    ("name", "format_name", "day", "expected"),
    [
        ("blue-eyes", "tcg", "2026-11-28", []),
        ("swordsoul", "tcg", "2026-11-28", []),
        ("goat-control", "goat", "2026-12-25", []),
        ("edison-blackwings", "edison", "2026-12-25", []),
        ("before-the-october-list", "tcg", "2026-09-01", []),
        ("before-the-october-list", "tcg", "2026-10-18", ["upcoming-banlist", "upcoming-banlist"]),
        ("before-the-october-list", "tcg", "2026-10-19", ["limited", "forbidden"]),
        (
            "broken",
            "tcg",
            "2026-10-24",
            ["main-size", "side-size", "wrong-section", "too-many-copies", "limited", "forbidden"],
        ),
    ],
)
def test_samples(run, name, format_name, day, expected):
    assert codes(checked(run, sample(name), "-f", format_name, day=day)) == expected


@pytest.mark.parametrize("name", ["practice.json", "swordsoul.json", "swordsoul.xlsx"])
def test_the_other_samples_are_legal(run, name):
    assert codes(checked(run, (SAMPLES / name).read_bytes())) == []


@pytest.mark.parametrize(("size", "limit"), [(39, 40), (40, None), (60, None), (61, 60)])
def test_main_deck_size(run, size, limit):
    report = checked(run, ydk(UNKNOWN[:size]))
    assert [(each["limit"], each["found"]) for each in report["findings"] if each["code"] == "main-size"] == (
        [(limit, size)] if limit else []
    )


@pytest.mark.parametrize(
    ("day", "expected"), [("2008-08-12", ["side-size"]), ("2008-08-13", ["main-size", "extra-size"])]
)
def test_sizes_changed_in_2008(run, day, expected):
    deck = ydk(UNKNOWN[:61], UNKNOWN[61:77], UNKNOWN[77:80])
    assert codes(checked(run, deck, day=day)) == [*expected, "unknown-card"]


def test_a_goat_side_deck_of_another_size_is_only_a_warning(run):
    report = checked(run, ydk(side=[DARK_MAGICIAN]), "-f", "goat")
    assert (report["verdict"], codes(report)) == ("legal", ["unusual-size"])


def test_a_finding_has_the_card_the_limit_the_count_the_source_and_the_fix(run):
    (finding,) = checked(run, ydk(padded(DROLL), side=[DROLL, DROLL]))["findings"]
    assert finding == {
        "code": "limited",
        "severity": "error",
        "limit": 1,
        "found": 3,
        "cards": [{"passcode": DROLL, "name": "Droll & Lock Bird"}],
        "message": "Droll & Lock Bird is Limited since 2026-10-19: 3 copies (1 Main, 2 Side). Remove 2.",
        "source": "TCG list of 2026-10-19",
    }


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        (ydk(padded(ASH, ASH), side=[ASH_OTHER_ART]), []),
        (ydk(padded(ASH, ASH), side=[ASH_OTHER_ART] * 2), ["too-many-copies"]),
        (ydk(padded(MONSTER_REBORN, MONSTER_REBORN + 1)), ["limited"]),
        (ydk(padded(*[HARPIE_LADY, HARPIE_LADY_1] * 2)), ["too-many-copies"]),
        (ydk(padded(*UNKNOWN[:1] * 4)), ["too-many-copies", "unknown-card"]),
        (ydk(padded(0, 0, 0, 0)), ["unknown-card"]),
        (ydk(padded(UTOPIA)), ["wrong-section"]),
        (ydk(extra=[ASH]), ["wrong-section"]),
        (ydk(side=[UTOPIA, ASH]), []),
        (ydk(side=[POT_OF_GREED]), ["forbidden"]),
    ],
)
def test_copies_and_sections(run, deck, expected):
    assert codes(checked(run, deck)) == expected


@pytest.mark.parametrize(("copies", "expected"), [(1, []), (2, ["limited"])])
def test_traditional_allows_one_of_a_forbidden_card(run, copies, expected):
    assert codes(checked(run, ydk(padded(*[POT_OF_GREED] * copies)), "-f", "traditional")) == expected


@pytest.mark.parametrize(
    ("format_name", "day", "expected"),
    [
        ("tcg", "2017-05-03", ["not-in-pool"]),
        ("tcg", "2017-05-04", []),
        ("ocg", "2017-02-01", []),
        ("edison", "2026-10-24", ["not-in-pool"]),
    ],
)
def test_a_card_is_in_the_pool_from_its_release(run, format_name, day, expected):
    assert codes(checked(run, ydk(padded(ASH)), "-f", format_name, day=day)) == expected


def test_a_list_entry_does_not_put_a_card_in_the_pool(run):
    gorz, perfectron = 44330098, 13203964
    assert codes(checked(run, ydk(padded(gorz)), day="2008-09-15")) == ["not-in-pool"]
    assert codes(checked(run, ydk(extra=[perfectron]), day="2026-11-20")) == ["pool-unknown"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [((), []), (("--points", 54), []), (("--points", 53), ["points"]), (("--points", 0), ["points"])],
)
def test_genesys_points_are_summed_over_all_sections(run, options, expected):
    report = checked(run, ydk(padded(ASH), side=[ASH, ASH_OTHER_ART]), "-f", "genesys", *options)
    assert (report["points"], codes(report)) == (54, expected)


def test_genesys_has_no_links_or_pendulums(run):
    report = checked(run, ydk(padded(FLASH_KNIGHT), extra=[LINK_SPIDER, UTOPIA]), "-f", "genesys")
    assert codes(report) == ["card-type", "card-type"]


def test_a_listed_card_that_no_catalog_has_still_costs_points(run):
    report = checked(run, ydk(padded(47095439)), "-f", "genesys", day="2026-11-22")
    assert (report["points"], report["verdict"]) == (25, "unverified")


@pytest.mark.parametrize(
    ("card", "day", "verdict"),
    [
        (RAIGEKI, "2004-08-24", "legal"),
        (RAIGEKI, "2004-08-25", "unverified"),
        (RAIGEKI, "2004-10-01", "illegal"),
        (CYBER_STEIN, "2006-08-31", "legal"),
        (CYBER_STEIN, "2007-02-28", "unverified"),
        (CYBER_STEIN, "2007-03-01", "illegal"),
    ],
)
def test_an_uncertain_status_is_never_plainly_legal(run, card, day, verdict):
    assert checked(run, ydk(padded(card)), day=day)["verdict"] == verdict


@pytest.mark.parametrize(("day", "expected"), [("2026-11-28", []), ("2026-11-29", ["stale-banlist"])])
def test_a_day_past_the_confirmed_one_is_a_warning(run, day, expected):
    report = checked(run, ydk(), day=day)
    assert (report["verdict"], codes(report)) == ("legal", expected)


def test_unknown_cards_are_one_short_finding_with_the_starter_index(run):
    (finding,) = checked(run, ydk(UNKNOWN[:40]))["findings"]
    assert (
        finding["message"]
        == "40 cards are not in the starter index. Run `deckcheck update` once to get every card."
    )


def test_unknown_cards_with_no_headings_may_be_the_extra_deck(run):
    assert codes(checked(run, "\n".join(map(str, UNKNOWN[:70])))) == ["unknown-card"]


def test_too_many_cards_for_both_decks_is_illegal_even_with_no_headings(run):
    assert codes(checked(run, "\n".join(map(str, UNKNOWN[:76])))) == ["main-size", "unknown-card"]
