import shutil
from contextlib import nullcontext
from datetime import date
from threading import Thread

import pytest
from click.testing import CliRunner

from deckcheck.catalog import download
from deckcheck.catalog.database import FILE_NAME
from deckcheck.cli.main import deckcheck
from deckcheck.updater import Updater
from tests.catalog import quills
from tests.catalog.services import EDOPRO, PRODECK, YAML_YUGI, Services, cdb, prodeck, yaml_yugi

TODAY = date(2027, 1, 20)


@pytest.fixture
def services(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "RETRY", download.RETRY.new(backoff_factor=0))
    with Services() as server:
        server.files = {PRODECK: prodeck(), YAML_YUGI: yaml_yugi(), EDOPRO: cdb()}
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield server
        server.is_over.set()
        server.shutdown()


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
