"""The only code that uses the network."""

import gzip
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests_cache import EXPIRE_IMMEDIATELY, CachedSession
from urllib3 import Retry

from deckcheck import limits
from deckcheck.catalog.store import EDOPRO, YAML_YUGI, YGOPRODECK
from deckcheck.errors import InputError

Progress = Callable[[int, int | None], None]

YGOPRODECK_VERSION, LISTS = "YGOPRODeck version", "lists"
URLS = {
    YGOPRODECK: "https://db.ygoprodeck.com/api/v7/cardinfo.php?misc=yes",
    YGOPRODECK_VERSION: "https://db.ygoprodeck.com/api/v7/checkDBVer.php",
    YAML_YUGI: "https://dawnbrandbots.github.io/yaml-yugi/cards.json",
    EDOPRO: "https://raw.githubusercontent.com/ProjectIgnis/BabelCDB/master/cards.cdb",
    LISTS: "https://dawnbrandbots.github.io/yaml-yugi-limit-regulation/{format}/{which}.vector.json",
}
TIMEOUTS = (10, 60)
"""Seconds to connect, and between two parts of a response."""
RETRY = Retry(total=2, backoff_factor=0.3, status_forcelist=(500, 502, 503, 504), raise_on_status=False)


class NotFoundError(InputError):
    pass


class Downloader:
    """Every request is conditional, so a file that has not changed is not sent again."""

    def __init__(self, cache: Path, mirror: str | None = None) -> None:
        """A mirror serves each URL's path under its own address."""
        self._mirror = mirror
        self._unreachable: set[str] = set()
        self._http = CachedSession(
            str(cache), backend="filesystem", serializer="pickle", expire_after=EXPIRE_IMMEDIATELY
        )
        self._http.headers["User-Agent"] = f"deckcheck/{version('deckcheck')}"
        for scheme in ("http://", "https://"):
            self._http.mount(scheme, HTTPAdapter(max_retries=RETRY.new(respect_retry_after_header=False)))

    def url(self, name: str, **parts: str) -> str:
        url = URLS[name].format(**parts)
        return f"{self._mirror.rstrip('/')}/{url.split('/', 3)[3]}" if self._mirror else url

    def get(self, url: str, progress: Progress = lambda done, total: None) -> BufferedIOBase:
        try:
            host = urlsplit(url).netloc
            if host in self._unreachable:
                raise InputError(f"{host} cannot be reached.")
            response = self._http.get(
                url, timeout=TIMEOUTS, stream=True, hooks={"response": _reader(progress)}
            )
        except (requests.ConnectionError, requests.Timeout) as error:
            if isinstance(error, requests.ConnectTimeout):
                self._unreachable.add(host)
            raise InputError(f"{host} did not answer. Check the connection, or use --from.") from error
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError) as error:
            raise InputError("the download was cut short. Try again.") from error
        except (OSError, ValueError) as error:
            raise InputError(f"{url} cannot be fetched ({error}).") from error
        if response.status_code != HTTPStatus.OK:
            kind = NotFoundError if response.status_code == HTTPStatus.NOT_FOUND else InputError
            raise kind(f"{host} answered {response.status_code} {response.reason}. Try again later.")
        return gzip.GzipFile(fileobj=BytesIO(response.content))

    def forget(self, url: str) -> None:
        """Drop a response that proved bad, so that it is not taken for current next time."""
        self._http.cache.delete(requests=[self._http.prepare_request(requests.Request("GET", url))])

    def close(self) -> None:
        requests.Session.close(self._http)


def _reader(progress: Progress) -> Callable[..., None]:
    """A hook that reads the body in parts, and packs it.

    The cache would read it in one go with no progress, and would hold five copies of it at full size.
    """

    def read(response: requests.Response, **_: Any) -> None:
        if (
            getattr(response, "from_cache", False)
            or response.status_code != HTTPStatus.OK
            or response.raw.closed
        ):
            return
        length = response.headers.get("Content-Length", "")
        packed = BytesIO()
        with gzip.open(packed, "wb", compresslevel=1) as body:
            for chunk in response.iter_content(limits.MB // 4):
                body.write(chunk)
                limits.UNPACKED.enforce(body.tell())
                progress(response.raw.tell(), int(length) if length.isdecimal() else None)
        response._content = packed.getvalue()

    return read
