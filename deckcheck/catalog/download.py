"""The only code that uses the network."""

import gzip
import shutil
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from http import HTTPStatus
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests_cache import EXPIRE_IMMEDIATELY, CachedSession
from urllib3 import Retry
from urllib3.exceptions import LocationValueError

from deckcheck.catalog.sources import EDOPRO, SETS, YAML_YUGI, YGOPRODECK
from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.files import reason_of
from deckcheck.core.message import Advice, Message

Progress = Callable[[int, int | None], None]

YGOPRODECK_VERSION, LISTS = "YGOPRODeck version", "lists"
MAPPINGS, SKILLS = "EDOPro mappings", "EDOPro Skills"
PRERELEASES, PRERELEASE = "EDOPro pre-releases", "EDOPro pre-release"
PICTURE = "picture"
URLS = {
    YGOPRODECK: "https://db.ygoprodeck.com/api/v7/cardinfo.php?misc=yes",
    YGOPRODECK_VERSION: "https://db.ygoprodeck.com/api/v7/checkDBVer.php",
    SETS: "https://db.ygoprodeck.com/api/v7/cardsets.php",
    YAML_YUGI: "https://dawnbrandbots.github.io/yaml-yugi/cards.json",
    EDOPRO: "https://raw.githubusercontent.com/ProjectIgnis/BabelCDB/master/cards.cdb",
    SKILLS: "https://raw.githubusercontent.com/ProjectIgnis/BabelCDB/master/cards-skills.cdb",
    PRERELEASES: "https://api.github.com/repos/ProjectIgnis/BabelCDB/contents",
    PRERELEASE: "https://raw.githubusercontent.com/ProjectIgnis/BabelCDB/master/{file}",
    MAPPINGS: "https://raw.githubusercontent.com/ProjectIgnis/DeltaBagooska/master/mappings.json",
    LISTS: "https://dawnbrandbots.github.io/yaml-yugi-limit-regulation/{format}/{which}.vector.json",
    PICTURE: "https://images.ygoprodeck.com/images/cards_small/{id}.jpg",
}
TIMEOUTS = (10, 60)
"""Seconds to connect, and between two parts of a response."""
SLOWEST = (60_000, 60.0)
"""A download is given up once it has brought fewer than so many bytes in so many seconds."""
RETRY = Retry(total=2, backoff_factor=0.3, status_forcelist=(500, 502, 503, 504), raise_on_status=False)
CHECK_THE_MIRROR = Message("Check the mirror.")
TRY_LATER = Message("Try again later.")
_PART = 8192
_GLANCE = 0.1
_SLOW_HOST = 2
"""After so many slow downloads in a row, a host is not asked again."""


class NotFoundError(InputError):
    pass


class UnavailableError(InputError):
    """The host is the trouble, and not the one file."""


class TooSlowError(UnavailableError):
    def __init__(self) -> None:
        problem = Message("the download stayed under 1 KB a second for a minute.")
        super().__init__(problem, Advice("slow-download", "Try later."))


_BY_STATUS: dict[int, type[InputError]] = {
    HTTPStatus.NOT_FOUND: NotFoundError,
    HTTPStatus.FORBIDDEN: UnavailableError,
    HTTPStatus.TOO_MANY_REQUESTS: UnavailableError,
}


class Downloader:
    """Every request is conditional, so a file that has not changed is not sent again."""

    def __init__(self, cache: Path, mirror: str | None = None) -> None:
        """A mirror serves each URL's path under its own address."""
        self.has_cleared_cache = False
        self._cache = cache
        self._mirror = mirror
        self._unreachable: set[str] = set()
        self._slow: Counter[str] = Counter()
        self._session: CachedSession | None = None

    def url(self, name: str, **parts: str) -> str:
        url = URLS[name].format(**parts)
        return f"{self._mirror.rstrip('/')}/{url.split('/', 3)[3]}" if self._mirror else url

    def read(self, url: str, limit: limits.Limit) -> bytes:
        """A small file, which the cache does not keep."""
        packed = self._packed(url, limit, lambda done, total: None)
        self.forget(url)
        return gzip.decompress(packed)

    def save(self, url: str, path: Path, progress: Progress = lambda done, total: None) -> Path:
        packed = self._packed(url, limits.UNPACKED, progress)
        try:
            with gzip.open(BytesIO(packed)) as body, path.open("wb") as file:
                shutil.copyfileobj(body, file)
        except OSError as error:
            problem = Message("{path} cannot be written ({reason}).", path=path, reason=reason_of(error))
            raise InputError(problem, Message("Check the free space.")) from error
        return path

    def forget(self, url: str) -> None:
        """Drop a response that proved bad, so that it is not taken for current next time."""
        http = self._http()
        http.cache.delete(requests=[http.prepare_request(requests.Request("GET", url))])

    def close(self) -> None:
        if self._session:
            self._session.close()  # type: ignore[no-untyped-call]
            self._session = None

    def _packed(self, url: str, limit: limits.Limit, progress: Progress) -> bytes:
        try:
            return self._get(url, limit, progress)
        except InputError:
            raise
        except Exception:  # A damaged pickle can raise anything.
            self._clear_cache()
            return self._get(url, limit, progress)

    def _get(self, url: str, limit: limits.Limit, progress: Progress) -> bytes:
        try:
            host = urlsplit(url).netloc
        except ValueError as error:
            raise InputError(Message("{url} is not an address.", url=url), CHECK_THE_MIRROR) from error
        if host in self._unreachable or self._slow[host] >= _SLOW_HOST:
            raise UnavailableError(Message("{host} cannot be reached.", host=host))
        try:
            response = _Transfer(self._http(), url, limit).watch(progress)
        except TooSlowError:
            self._slow[host] += 1
            raise
        except (requests.ConnectionError, requests.Timeout) as error:
            if isinstance(error, requests.ConnectTimeout):
                self._unreachable.add(host)
            problem = Message("{host} did not answer.", host=host)
            raise UnavailableError(problem, Advice("no-answer", "Check the connection.")) from error
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError) as error:
            raise InputError(Message("the download was cut short."), Message("Try again.")) from error
        except (requests.RequestException, LocationValueError) as error:
            problem = Message("{url} cannot be fetched ({reason}).", url=url, reason=str(error))
            raise InputError(problem) from error
        del self._slow[host]
        if response.status_code != HTTPStatus.OK:
            kind = _BY_STATUS.get(response.status_code, InputError)
            answer = f"{response.status_code} {response.reason}"
            raise kind(Message("{host} answered {answer}.", host=host, answer=answer), TRY_LATER)
        if response.from_cache:
            _verify(response.content)
        return bytes(response.content)

    def _http(self) -> CachedSession:
        if self._session is None:
            self._session = http = CachedSession(
                str(self._cache), backend="filesystem", serializer="pickle", expire_after=EXPIRE_IMMEDIATELY
            )
            http.headers["User-Agent"] = f"deckcheck/{version('deckcheck')}"
            for scheme in ("http://", "https://"):
                http.mount(scheme, HTTPAdapter(max_retries=RETRY.new(respect_retry_after_header=False)))
        return self._session

    def _clear_cache(self) -> None:
        self.close()
        if self._cache.is_dir():
            shutil.rmtree(self._cache)
        else:
            self._cache.unlink(missing_ok=True)
        self.has_cleared_cache = True


class _Transfer:
    """One request, in a thread: a timeout never ends one that brings a byte now and then."""

    def __init__(self, http: CachedSession, url: str, limit: limits.Limit) -> None:
        self._limit = limit
        self._done = 0
        self._total: int | None = None
        self._is_abandoned = False
        self._response: Future[Any] = Future()
        Thread(target=self._request, args=(http, url), daemon=True).start()

    def watch(self, progress: Progress) -> Any:
        """The response, once it has come whole."""
        least, patience = SLOWEST
        mark, since = 0, time.monotonic()
        try:
            while not wait([self._response], _GLANCE).done:
                progress(self._done, self._total)
                if self._done - mark >= least:
                    mark, since = self._done, time.monotonic()
                elif time.monotonic() - since > patience:
                    raise TooSlowError
        finally:
            self._is_abandoned = True
        return self._response.result()

    def _request(self, http: CachedSession, url: str) -> None:
        try:
            self._response.set_result(
                http.get(url, timeout=TIMEOUTS, stream=True, hooks={"response": self._read})
            )
        except Exception as error:
            self._response.set_exception(error)

    def _read(self, response: requests.Response, **_: Any) -> None:
        """A hook that reads the body in parts, and packs it.

        The cache would read it in one go with no progress, and would hold five copies of it at full size.
        """
        if (
            getattr(response, "from_cache", False)
            or response.status_code != HTTPStatus.OK
            or response.raw.closed
        ):
            return
        length = response.headers.get("Content-Length", "")
        self._total = int(length) if length.isdecimal() else None
        packed = BytesIO()
        with gzip.open(packed, "wb", compresslevel=1) as body:
            for part in response.iter_content(_PART):
                if self._is_abandoned:
                    raise TooSlowError
                body.write(part)
                self._limit.enforce(body.tell())
                # urllib3 does not count the bytes of a response that comes in chunks.
                self._done = response.raw.tell() or body.tell()
        response._content = packed.getvalue()


def _verify(packed: bytes) -> None:
    """Raise unless it unpacks to its checksum."""
    with gzip.open(BytesIO(packed)) as body:
        while body.read(limits.MB):
            pass
