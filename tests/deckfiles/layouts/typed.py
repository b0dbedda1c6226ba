"""Lists that are typed or pasted."""

import textwrap
from functools import partial

from tests.deckfiles.layouts import saving
from tests.deckfiles.layouts.decks import FORBIDDEN, KINDS, part

WORDS = ("one", "two", "three", "four")


def each(form):
    return lambda rows: [form.format(n=row.copies, **row._asdict()) for row in rows]


def worded(forms):
    return lambda rows: [forms[row.copies - 1].format(row.name) for row in rows]


def a_line_a_copy(form):
    return lambda rows: [form.format(**row._asdict()) for row in rows for _ in range(row.copies)]


def run_on(form, between):
    return lambda rows: [between.join(each(form)(rows))]


def numbered(lines):
    return lambda rows: [f"{number}. {line}" for number, line in enumerate(lines(rows), start=1)]


def own_line(form):
    return lambda rows: [line for entry in each(form)(rows) for line in entry.split("\n")]


def wrapped(lines, width):
    return lambda rows: [part for line in lines(rows) for part in textwrap.wrap(line, width)]


def by_count(form):
    def lines(rows):
        groups = {copies: [row.name for row in rows if row.copies == copies] for copies in (3, 2, 1)}
        return [line for copies, names in groups.items() if names for line in form(copies, names)]

    return lines


ENTRIES = {
    "3 Name": each("{n} {name}"),
    "3x Name": each("{n}x {name}"),
    "3 x Name": each("{n} x {name}"),
    "x3 Name": each("x{n} {name}"),
    "3- Name": each("{n}- {name}"),
    "3) Name": each("{n}) {name}"),
    "3. Name": each("{n}. {name}"),
    "[3] Name": each("[{n}] {name}"),
    "Name x3": each("{name} x{n}"),
    "Name ×3": each("{name} ×{n}"),
    "Name (3)": each("{name} ({n})"),
    "Name (x3)": each("{name} (x{n})"),
    "Name - 3": each("{name} - {n}"),
    "Name: 3": each("{name}: {n}"),
    "Name, 3": each("{name}, {n}"),
    "Name 3": each("{name} {n}"),
    "Name ... 3": each("{name} ........ {n}"),
    "3 copies of Name": each("{n} copies of {name}"),
    "spelt out": lambda rows: [f"{WORDS[row.copies - 1]} {row.name}" for row in rows],
    "triple Name": worded(("{}", "double {}", "triple {}")),
    "a playset of Name": worded(("one {}", "a pair of {}", "a playset of {}")),
    "Name (playset)": worded(("{}", "{} (pair)", "{} (playset)")),
    "dreimal Name": worded(("einmal {}", "zweimal {}", "dreimal {}")),
    "Name trois fois": worded(("{} une fois", "{} deux fois", "{} trois fois")),
    "tallies": worded(("{} I", "{} II", "{} III")),
    "Name en 3 exemplaires": each("{name} en {n} exemplaires"),
    "Name - 3 un.": each("{name} - {n} un."),
    "Name @3": each("{name} @{n}"),
    "Namex3": each("{name}x{n}"),
    "a form's blanks": each("_{n}_ x __{name}______"),
    "a kind on each line": each("[{kind}] {name} x{n}"),
    "numbered copies of each": lambda rows: [
        f"{row.name} #{copy + 1}" for row in rows for copy in range(row.copies)
    ],
    "bullets": each("• {n} {name}"),
    "dashes": each("- {name} x{n}"),
    "emoji": each("🔹 {n}x {name}"),
    "bold counts": each("* **{n}x** {name}"),
    "no count for one": lambda rows: [f"{row.copies} {row.name}".removeprefix("1 ") for row in rows],
    "a line a copy": a_line_a_copy("{name}"),
    "a line a copy, tagged": a_line_a_copy("{name} :good"),
    "passcodes": a_line_a_copy("{passcode}"),
    "counted passcodes": each("{n}x {passcode}"),
    "passcodes after": each("{n} {name} [{passcode:08}]"),
    "passcodes before": each("{n} {passcode:08} {name}"),
    "French": each("{n} {french}"),
    "two languages": each("{n} {french} ({name})"),
    "two languages, slashed": each("{n} {name} / {french}"),
    "and for &": lambda rows: [line.replace("&", "and") for line in each("{n} {name}")(rows)],
    "articles": lambda rows: [f"{row.copies} The {row.name}".replace("The The ", "") for row in rows],
    "upper case": lambda rows: [line.upper() for line in each("{n}x {name}")(rows)],
    "lower case, bare": lambda rows: [f"{row.copies} {row.name}".lower().replace(",", "") for row in rows],
    "rarities": each("{n} {name} (V.1 - Ultra Rare)"),
    "prices": each("{n}x {name} 1,50 €"),
    "remarks": each("{n} {name} // keep"),
    "numbered": numbered(each("{name} x{n}")),
    "numbered copies": numbered(a_line_a_copy("{name}")),
    "count below": own_line("{name}\nx{n}"),
    "count above": own_line("{n}\n{name}"),
    "double-spaced": own_line("{n} {name}\n"),
    "commas": run_on("{n} {name}", ", "),
    "commas, counts after": run_on("{name} x{n}", ", "),
    "commas, a name a copy": lambda rows: [", ".join(a_line_a_copy("{name}")(rows))],
    "semicolons": run_on("{n}x {name}", "; "),
    "slashes": run_on("{n} {name}", " / "),
    "only spaces": run_on("{n}x {name}", " "),
    "a forum's tags": each("[*]{n}x [card]{name}[/card]"),
    "links": each("* {n}x [{name}](https://example.org/{passcode})"),
    "a shop's order": each("{n}x {name} (Legend of Blue Eyes White Dragon) - Rare - English - NM 3,02 EUR"),
    "a shop's page": own_line("{n}\n{name}\n$1.59"),
    "YAML": own_line('  - name: "{name}"\n    count: {n}'),
    "grouped by count": by_count(lambda copies, names: [f"{copies}-ofs:", *names]),
    "grouped by count, on a line": by_count(lambda copies, names: [f"{copies}x: {'; '.join(names)}"]),
    "grouped under words": by_count(lambda n, names: [("Singles", "Pairs", "Playsets")[n - 1], *names]),
    "grouped, with the count last": by_count(lambda copies, names: [f"{'; '.join(names)} (x{copies} each)"]),
    "wrapped names": wrapped(each("{n} {name}"), 28),
    "a wrapped paragraph": wrapped(run_on("{n} {name}", ", "), 72),
}


def headed(*titles, order=(0, 1, 2), gap=("",)):
    def lay_out(deck, lines):
        parts = [part(deck, section) for section in ("main", "extra", "side")]
        sized = [
            title.format(n=sum(row.copies for row in rows)) for title, rows in zip(titles, parts, strict=True)
        ]
        return [
            line for at in order for line in [*filter(None, sized[at].split("\n")), *lines(parts[at]), *gap]
        ]

    return lay_out


def by_kind(titles, top=(), *, splits_side=False):
    def lay_out(deck, lines):
        def kinds(section):
            parts = ((title, part(deck, section, kind)) for title, kind in zip(titles, KINDS, strict=False))
            return [
                line
                for title, rows in parts
                if rows
                for line in [title.format(n=sum(r.copies for r in rows)), *lines(rows)]
            ]

        side = kinds("side") if splits_side else lines(part(deck, "side"))
        return [*top, *kinds("main"), "", titles[3], *lines(part(deck, "extra")), "", titles[4], *side]

    return lay_out


def inline(deck, lines):
    parts = {title: lines(part(deck, title.lower())) for title in ("Main", "Extra", "Side")}
    is_bare = parts["Main"][0].isdecimal() or parts["Main"][0].startswith("1. ")
    return [
        line
        for title, (first, *rest) in parts.items()
        for line in [*([f"{title}:", first] if is_bare else [f"{title}: {first}"]), *rest]
    ]


def closed_by_totals(deck, lines):
    parts = {title: part(deck, title.lower()) for title in ("Main", "Extra", "Side")}
    return [
        line
        for title, rows in parts.items()
        for line in [*lines(rows), f"Total {title} Deck: {sum(r.copies for r in rows)}"]
    ]


def captioned(deck, lines):
    return [
        line
        for number, title in enumerate(("Main", "Extra", "Side"), start=1)
        for line in [*lines(part(deck, title.lower())), f"Table {number}: {title} Deck", ""]
    ]


def shared_out(deck, _):
    def copies(name, *sections):
        return sum(row.copies for row in deck if row.name == name and row.section in sections)

    return [
        f"{copies(name, 'main', 'extra')}{f'+{side} side' if (side := copies(name, 'side')) else ''} {name}"
        for name in dict.fromkeys(row.name for row in deck)
    ]


def prose(deck, _):
    def spelt(section):
        *most, last = (f"{WORDS[row.copies - 1]} {row.name}" for row in part(deck, section))
        return f"{', '.join(most)} and {last}"

    return [
        f"In my main deck I play {spelt('main')}. My extra is {spelt('extra')}. "
        f"In the side I have {spelt('side')}."
    ]


def summary_on_top(deck, lines):
    totals = [
        f"{title}: {sum(row.copies for row in part(deck, title.lower()))}"
        for title in ("Main", "Extra", "Side")
    ]
    return [*totals, "", *headed("", "Extra Deck", "Side Deck")(deck, lines)]


def by_role(deck, lines):
    main = part(deck, "main")
    roles = [
        line
        for at, role in enumerate(("Engine:", "Hand traps:", "Staples:"))
        for line in [role, *lines(main[at::3]), ""]
    ]
    return [
        "Main Deck",
        *roles,
        "Extra Deck",
        *lines(part(deck, "extra")),
        "",
        "Side Deck",
        *lines(part(deck, "side")),
    ]


def marked(form):
    def lay_out(deck, _):
        return [
            (form if row.section == "side" else "{}").format(f"{row.copies} {row.name}")
            for row in sorted(deck, key=lambda row: row.name)
        ]

    return lay_out


SECTIONS = {
    "plain": headed("Main Deck", "Extra Deck", "Side Deck"),
    "no gaps": headed("MAIN", "EXTRA", "SIDE", gap=()),
    "totals": headed("Main Deck ({n})", "Extra Deck ({n})", "Side Deck ({n})"),
    "totals of a maximum": headed("Main Deck ({n}/60)", "Extra Deck ({n}/15)", "Side Deck ({n}/15)"),
    "totals in words": headed("Main - {n} cards", "Extra - {n} cards", "Side ({n} total)"),
    "limits": headed("Main Deck (40-60)", "Extra Deck (max 15)", "Side Deck (up to 15 cards)"),
    "Markdown": headed("## Main", "## Extra", "## Sideboard"),
    "rules": headed("=== MAIN ===", "--- Extra ---", "Side\n--------"),
    "emoji": headed("🃏 Main 🃏", "✨ Extra", "🔄 Side"),
    "simulator's marks": headed("#main", "#extra", "!side"),
    "edited marks": headed("#main ({n})", "#extra ({n})", "#Side Deck:"),
    "initials": headed("MD:", "ED:", "SD:"),
    "sentences": headed("Here is my main deck:", "My extra is:", "and for the side I have:"),
    "French": headed("Deck principal :", "Extra deck :", "Réserve :"),
    "German": headed("Hauptdeck", "Extradeck", "Nebendeck"),
    "Spanish": headed("Mazo principal", "Mazo extra", "Mazo lateral"),
    "side first": headed("Main", "Extra", "Side", order=(2, 0, 1)),
    "side before extra": headed("Main", "Extra", "Side", order=(0, 2, 1)),
    "only the side": headed("", "", "Side Deck"),
    "an unknown word for the side": headed("Main", "Extra", "Games 2 and 3:"),
    "no headings": headed("", "", ""),
    "no headings or gaps": headed("", "", "", gap=()),
    "no headings, side second": headed("", "", "", order=(0, 2, 1)),
    "by kind": by_kind(("Monsters ({n})", "Spells ({n})", "Traps ({n})", "Extra", "Side")),
    "by kind, the side too": by_kind(
        ("Monsters", "Spells", "Traps", "Extra", "Side"), ["Main"], splits_side=True
    ),
    "by kind, in Italian": by_kind(("Mostri", "Magie", "Trappole", "Extra Deck", "Side Deck")),
    "by kind, in Portuguese": by_kind(
        ("Monstros:", "Magias:", "Armadilhas:", "Deck Adicional:", "Deck Auxiliar:")
    ),
    "by role": by_role,
    "on the first card's line": inline,
    "closed by totals": closed_by_totals,
    "a summary on top": summary_on_top,
    "captions": captioned,
    "an example in each": headed(
        *(f"{each} Deck (e.g. 3 Dark Magician)" for each in ("Main", "Extra", "Side"))
    ),
    "2+1 side": shared_out,
    "prose": prose,
    "SB marks": marked("SB: {}"),
    "(side) marks": marked("{} (side)"),
}


def around(before, after=""):
    return lambda lines: [*filter(None, [before]), *lines, *filter(None, [after])]


SURROUNDINGS = {
    "none": around(""),
    "a title": around("My regional deck\n"),
    "a title that is a card": around("Deck name: Dark Magician\n"),
    "details": around("Name: Player 1\nKonami ID: 0123456789\nEvent: Regional 2026\nDate: 24/10/2026\n"),
    "a letter": around(
        "Hi judge,\n\nhere is my list for Saturday.\n", "\nThanks,\nPlayer 1\n\nSent from my iPhone"
    ),
    "a close letter": around("Hello,", "Thanks,\nPlayer 1"),
    "a French letter": around(
        "Bonjour,\nVoici ma liste :\n", "\nMerci et à samedi !\nJoueur 1\n06 12 34 56 78"
    ),
    "quoted": lambda lines: ["On Friday, Player 1 wrote:", *(f"> {line}" for line in lines)],
    "a chat": around(
        "[23/10/2026 21:14] Player 1: hey\n[23/10/2026 21:15] Player 1: list below",
        "[23/10/2026 21:16] Judge 1: thanks!",
    ),
    "a message a line": lambda lines: [line and f"[21:14] Player 1: {line}" for line in lines],
    "a code fence": around("Player 1 — Today at 9:14 PM\n```", "```"),
    "a chat's headers": around(
        "Judge 1 — 21:00\nsend your list please\nPlayer 1 — 21:01", "Judge 1 — 21:04\nthanks"
    ),
    "a quoted example": around(
        "", f"\nOn Thursday, the shop wrote:\n> Send it like this:\n> Main Deck\n> 1 {FORBIDDEN}"
    ),
    "a post": around(
        "r/yugioh\n•\n3 hr. ago\nMy deck for regionals\n", "\nTrending cards\nGraceful Charity\nReply"
    ),
    "cards to borrow": around("", "\nStill need to borrow:\n2 Effect Veiler"),
    "a maybeboard": around("", "\nMaybeboard\n2 Dark Hole\n1 Graceful Charity"),
    "a side plan": around("", "\nSide plan\nvs Yummy: -2 Effect Veiler, +2 Dark Hole"),
    "a struck line": around("", "~~See you on Friday~~"),
}


def encoded(encoding, newline="\n"):
    return lambda sheets: saving.txt(sheets).replace("\n", newline).encode(encoding)


FILES = {
    "UTF-8": encoded("utf-8"),
    "Windows": encoded("utf-8-sig", "\r\n"),
    "UTF-16": encoded("utf-16", "\r\n"),
    "docx": saving.docx,
    "odt": saving.odt,
    "rtf": saving.rtf,
    "html": saving.html,
    "pdf": saving.pdf,
    "mail": saving.mail,
    "rich mail": partial(saving.mail, is_rich=True),
    "attached": partial(saving.mail, attached=encoded("utf-8")),
    "one column of a sheet": saving.xls,
}
FEATURES = {"entries": ENTRIES, "sections": SECTIONS, "surroundings": SURROUNDINGS, "file": FILES}


def draft(deck, entries, sections, surroundings, file):
    lines = "\n".join(surroundings(sections(deck, entries))).split("\n")
    return saving.Draft({"Sheet1": lines}, file)
