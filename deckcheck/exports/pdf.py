"""What every PDF shares: its fonts, its paragraphs and its page. Importing this loads reportlab."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any
from unicodedata import normalize
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate

from deckcheck.core.message import Prose
from deckcheck.core.text import printable

MARGIN = 30
SHADE = HexColor("#E9EDF2")
GRID: list[Any] = [
    ("GRID", (0, 0), (-1, -1), 0.4, HexColor("#7A828C")),
    ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ("LEFTPADDING", (0, 0), (-1, -1), 3),
    ("RIGHTPADDING", (0, 0), (-1, -1), 3),
    ("TOPPADDING", (0, 0), (-1, -1), 2),
    ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
]

# A font for these scripts would weigh megabytes, so a PDF names a standard one, which its viewer supplies.
_VIEWER_FONTS = {"cp932": "HeiseiKakuGo-W5", "gbk": "STSong-Light", "cp949": "HYGothic-Medium"}


def paragraph(text: Prose, size: float = 9, *, bold: bool = False, centred: bool = False) -> Paragraph:
    """Text that wraps, and is never read as markup."""
    font = _shipped_font(bold)
    runs = groupby(normalize("NFC", printable(text)), lambda letter: _font_for(letter, font))
    markup = "".join(f'<font name="{name}">{escape("".join(run))}</font>' for name, run in runs)
    style = ParagraphStyle(
        "text", fontName=font.fontName, fontSize=size, leading=size * 1.15, alignment=1 if centred else 0
    )
    return Paragraph(markup, style)


def pdf_bytes(flowables: Sequence[Flowable], title: Prose, pagesize: tuple[float, float] = A4) -> bytes:
    output = BytesIO()
    margins: dict[str, Any] = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(output, pagesize=pagesize, title=printable(title), author="", **margins)
    document.build(list(flowables))
    return output.getvalue()


@cache
def _shipped_font(bold: bool) -> TTFont:
    name = "DejaVuSansCondensed-Bold" if bold else "DejaVuSansCondensed"
    font = TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


@cache
def _font_for(letter: str, shipped: TTFont) -> str:
    if ord(letter) not in shipped.face.charToGlyph:
        for encoding, name in _VIEWER_FONTS.items():
            if letter.encode(encoding, errors="ignore"):
                if name not in pdfmetrics.getRegisteredFontNames():
                    pdfmetrics.registerFont(UnicodeCIDFont(name))
                return name
    return str(shipped.fontName)
