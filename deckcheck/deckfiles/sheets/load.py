"""From the bytes of any spreadsheet to its sheets."""

from deckcheck import limits
from deckcheck.deckfiles.archive import DAMAGE, open_zip
from deckcheck.deckfiles.reader import ZIP
from deckcheck.deckfiles.sheets import delimited
from deckcheck.deckfiles.sheets.grid import Sheet
from deckcheck.errors import InputError
from deckcheck.files import decode


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets of an .xlsx, .ods, .csv or .tsv file. Some may be blank, but not all."""
    limits.SPREADSHEET.enforce(len(data))
    sheets = _read_workbook(data) if data.startswith(ZIP) else [delimited.read(decode(data))]
    if any(sheet.rows for sheet in sheets):
        return sheets
    raise InputError("it is empty. Save it again.")


def _read_workbook(data: bytes) -> list[Sheet]:
    from deckcheck.deckfiles.sheets import ods, xlsx

    with open_zip(data) as archive:
        members = archive.namelist()
        try:
            if xlsx.MEMBER in members:
                return xlsx.read(data, archive)
            if ods.MEMBER in members:
                return ods.read(archive)
        except (*DAMAGE, SyntaxError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
            # Readers of XML have no error of their own for a part that is missing or makes no sense.
            raise InputError("the workbook is damaged. Open it and save it again as .xlsx.") from error
    raise InputError(
        "it is a zip, but no .xlsx or .ods workbook. Only `deckcheck check` reads a zip of decks."
    )
