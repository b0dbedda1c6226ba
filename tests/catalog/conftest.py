import shutil
from contextlib import nullcontext
from datetime import date

import pytest
from click.testing import CliRunner

from deckcheck.catalog.database import FILE_NAME
from deckcheck.cli.main import deckcheck
from deckcheck.updater import Updater
from tests.catalog import quills

TODAY = date(2027, 1, 20)


@pytest.fixture(scope="session")
def quill_catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quills")
    environment = {"DECKCHECK_HOME": str(folder)}
    quills.install(lambda *words: CliRunner().invoke(deckcheck, [*map(str, words)], env=environment), folder)
    return folder / FILE_NAME


@pytest.fixture
def with_quills(quill_catalog, home):
    home.mkdir()
    shutil.copy(quill_catalog, home)


@pytest.fixture
def update(services, home):
    """Update from the loopback server. Return the bulletins by subject, a warning's after `Warning: `."""

    def update(today=TODAY):
        updater = Updater(home, today, lambda label: nullcontext(lambda done, total: None))
        outcomes = updater.from_network(services.url)
        return {
            f"{'Warning: ' * each.is_warning}{each.subject}": each._replace(message=str(each.message))
            for each in outcomes
        }

    return update
