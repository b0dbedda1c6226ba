import pytest

from tests.decks import ASH, DARK_MAGICIAN, checked, codes, padded, ydk

SEVERAL = f"""
!2026.10 TCG Traditional
{ASH} 1
!2026.10
{ASH} 2
!2026.10 TCG
{ASH} 0
!2026.05 TCG
{ASH} 3
!Points
{ASH} 3 40 --Ash Blossom
"""


@pytest.fixture
def check(run, tmp_path):
    def check(text, *options):
        (tmp_path / "club.lflist.conf").write_text(text)
        deck = ydk(padded(ASH, ASH, ASH, DARK_MAGICIAN))
        return checked(run, deck, "--banlist", tmp_path / "club.lflist.conf", *options)

    return check


@pytest.mark.parametrize(
    ("text", "options", "cap"),
    [
        (f"!Genesys\n{ASH} 3 40 --Ash Blossom", (), 100),
        (f"!Genesys\n$genesys 110\n{ASH} $genesys 40 -- Ash Blossom", (), 110),
        (f"!Genesys\n$genesys 110\n{ASH} $genesys 40", ("--points", 0), 0),
    ],
)
def test_both_dialects_of_genesys(check, text, options, cap):
    (finding,) = check(text, "-f", "genesys", *options)["findings"]
    assert (finding["code"], finding["found"], finding["limit"]) == ("points", 120, cap)


def test_a_genesys_list_may_forbid_too(check):
    assert codes(check(f"!Genesys\n{ASH} 3 40\n{DARK_MAGICIAN} 0", "-f", "genesys")) == [
        "forbidden",
        "points",
    ]


@pytest.mark.parametrize(
    ("format_name", "code"),
    [("tcg", "forbidden"), ("traditional", "limited"), ("ocg", "semi-limited"), ("genesys", "points")],
)
def test_a_file_of_several_lists_gives_the_format_s_own(check, format_name, code):
    assert codes(check(SEVERAL, "-f", format_name)) == [code]


def test_failing_that_the_first_with_a_warning(check):
    assert codes(check(SEVERAL, "-f", "master-duel")) == ["limited", "assumed-list"]
