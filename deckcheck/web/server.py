"""Listening: on which addresses, on which port, and with what key."""

import errno
import logging
import secrets
import socket
import sys
from contextlib import suppress
from io import StringIO
from ipaddress import ip_address
from threading import Thread
from typing import Any

import ifaddr
import segno
from waitress.server import create_server
from waitress.wasyncore import close_all

from deckcheck.app.home import Home
from deckcheck.app.warming import warm_up
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.web.factory import make_app
from deckcheck.web.site import Site

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8642, 8662)
_THREADS = 8
_MOST_CONNECTIONS = 400
"""A phone holds several, and a whole event may send its lists at once."""


class Server:
    def __init__(
        self,
        host: str | None = None,
        port: int | None = None,
        *,
        lan: bool = False,
        language: str | None = None,
        mirror: str | None = None,
    ) -> None:
        """It accepts connections from here on, and answers them once it runs."""
        host = host or ("0.0.0.0" if lan else LOOPBACK)
        listener = _listen(host, port)
        bound, port, *_ = listener.getsockname()
        address = ip_address(bound)
        shown = _addresses() if address.is_unspecified else [host]
        aliases = [LOOPBACK, "localhost", "::1"] if address.is_loopback or address.is_unspecified else []
        hosts = [_with_port(each, port) for each in dict.fromkeys([*shown, bound, *aliases])]
        key = secrets.token_urlsafe(16) if lan or not address.is_loopback else ""
        self.site = Site(Home(in_memory=True), hosts, key, language, mirror)
        self.links = [f"http://{each}/{key and f'?key={key}'}" for each in hosts[: len(shown)]]
        self._channels: dict[int, Any] = {}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = create_server(
            make_app(self.site),
            map=self._channels,
            sockets=[listener],
            threads=_THREADS,
            connection_limit=_MOST_CONNECTIONS,
            ident="deckcheck",
        )

    @property
    def is_shared(self) -> bool:
        return bool(self.site.key)

    def terminal_code(self) -> str:
        """The first link, as a QR code."""
        drawing = StringIO()
        segno.make(self.links[0], micro=False).terminal(drawing, compact=True)
        return drawing.getvalue()

    def run(self) -> None:
        """Until it is stopped, or Ctrl-C."""
        Thread(target=warm_up, args=[self.site.home], daemon=True).start()
        self._waitress.run()

    def stop(self) -> None:
        """From any thread."""
        server: Any = self._waitress
        server.trigger.pull_trigger(lambda: close_all(self._channels))
        server.task_dispatcher.shutdown()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in _USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return socket.create_server((host, each), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        # Windows says of a port that another program holds alone that it is not allowed.
        taken = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)
        if getattr(error, "errno", None) in taken:
            problem = Message("Port {port} is taken, perhaps by another deckcheck.", port=port)
            raise InputError(problem, Advice("other-port", "Choose another port.")) from error
        problem = Message("deckcheck cannot listen on {address}.", address=_with_port(host, port or 0))
        raise InputError(
            problem, Message("Give an address of this machine, and a port above 1023.")
        ) from error


def _addresses() -> list[str]:
    """From the machine's own interfaces. Those of a home or venue network come first."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."))) or [
        LOOPBACK
    ]


def _with_port(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host.lower()
    return name if port == 80 else f"{name}:{port}"
