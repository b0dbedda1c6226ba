import pytest

from tests.decks import DARK_MAGICIAN, checked, codes, padded, ydk

SUMMON_LIMIT, MALICIOUS, PROTOS = 23516703, 9411399, 6728559
TWISTED_PERSONALITY, PRECIOUS_QUEEN, TYPHOON, FOOLISH_BURIAL = 300205004, 300307012, 5318639, 81439173
IN_SPEED_DUEL = [89631139, 91152256, 15025844, 13039848, 97590747, 42941100, 12482652, DARK_MAGICIAN]


@pytest.mark.parametrize(
    ("cards", "anywhere", "americas", "europe"),
    [
        ([MALICIOUS] * 2, "legal", "legal", "legal"),
        ([MALICIOUS] * 3, "unverified", "legal", "illegal"),
        ([SUMMON_LIMIT], "unverified", "illegal", "legal"),
        ([PROTOS] * 2, "illegal", "illegal", "illegal"),
        ([SUMMON_LIMIT, PROTOS], "illegal", "illegal", "illegal"),
    ],
)
def test_a_day_on_which_the_regions_differ(run, cards, anywhere, americas, europe):
    regions = ((), ("--region", "americas"), ("--region", "europe"))
    verdicts = [
        checked(run, ydk(padded(DARK_MAGICIAN, *cards)), *each, day="2024-04-21")["verdict"]
        for each in regions
    ]
    assert verdicts == [anywhere, americas, europe]


@pytest.mark.parametrize(("day", "verdict"), [("2024-04-14", "legal"), ("2024-04-22", "illegal")])
def test_on_other_days_no_region_is_needed(run, day, verdict):
    assert checked(run, ydk(padded(SUMMON_LIMIT)), day=day)["verdict"] == verdict


@pytest.mark.parametrize(
    ("cards", "skills", "expected"),
    [
        ([FOOLISH_BURIAL] * 2, [TWISTED_PERSONALITY], []),
        ([TYPHOON], [TWISTED_PERSONALITY], ["limited"]),
        ([], [PRECIOUS_QUEEN], ["forbidden"]),
        ([], [], ["unusual-size"]),
        ([], [TWISTED_PERSONALITY] * 2, ["too-many-copies", "limited"]),
    ],
)
def test_speed_duel(run, cards, skills, expected):
    report = checked(run, ydk([*skills, *[*cards, *IN_SPEED_DUEL * 3][:20]]), "-f", "speed", day="2025-08-01")
    assert (codes(report), report["counts"]["main"]) == (expected, 20)


def test_a_name_is_enough_beside_an_unknown_pre_release_passcode(run):
    sheet = "Name,Passcode,Count\nDark Magician,109000001,1\n"
    assert codes(checked(run, sheet)) == ["main-size"]
