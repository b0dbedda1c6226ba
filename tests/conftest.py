"""Fixtures for every test: an empty home, the command line, and the real data where it is present."""

import gc
import lzma
import shutil
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

import pytest
import time_machine
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, Phase, settings

from deckcheck.catalog import download
from deckcheck.cli.main import deckcheck
from tests.catalog.services import EDOPRO, PRODECK, YAML_YUGI, Services, cdb, prodeck, yaml_yugi
from tests.paths import FULL_CATALOGS, SHARED, SUPPLEMENTS

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


def pytest_collection_finish():
    # The collector would otherwise walk every imported module again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    if not SHARED.is_dir():
        for item in items:
            if item.get_closest_marker("realdata"):
                item.add_marker(pytest.mark.skip(reason="the real data in ../shared is absent"))


@pytest.fixture(autouse=True, scope="session")
def today():
    """The day of every command that is given no --date."""
    with time_machine.travel(datetime(2026, 12, 25, 12, tzinfo=UTC)):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty DECKCHECK_HOME, so that only the starter index is known."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DECKCHECK_HOME", str(folder))
    monkeypatch.setenv("COLUMNS", "160")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("DECKCHECK_LANG", raising=False)
    return folder


@pytest.fixture
def run():
    """Run a command in this process. The result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(deckcheck, list(map(str, arguments)), input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def real_folder(tmp_path_factory, worker_id):
    """The three real catalogs, unpacked, and merged with the rest in `home/`. All workers share one copy."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "real"
    with FileLock(f"{folder}.lock"):
        if not (folder / "home").exists():
            folder.mkdir(exist_ok=True)
            arguments = ["update"]
            for packed in FULL_CATALOGS:
                with lzma.open(packed) as source, (folder / packed.stem).open("wb") as target:
                    shutil.copyfileobj(source, target)
                arguments += ["--from", str(folder / packed.stem)]
            arguments += [f"--from={path}" for path in SUPPLEMENTS]
            result = CliRunner().invoke(deckcheck, arguments, env={"DECKCHECK_HOME": str(folder / "home")})
            assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def full_catalog(real_folder, home):
    """Give the test's home the full catalog. Mark the test `realdata`."""
    home.mkdir(exist_ok=True)
    (home / "catalog.sqlite").hardlink_to(Path(real_folder, "home", "catalog.sqlite"))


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
