"""Following a change to its end, with no browser."""

import time
from html import unescape


def text_of(response):
    return unescape(response.get_data(as_text=True))


def finished(client, response):
    """The page on which a job ends."""
    deadline = time.monotonic() + 60
    while (shown := client.get(response.location)).status_code == 200:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return client.get(shown.location)
