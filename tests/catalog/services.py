"""A loopback stand-in for the card and list services, and tiny catalogs of invented cards."""

import gzip
import hashlib
import json
import sqlite3
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Event

from PIL import Image

PRODECK, PRODECK_VERSION = "/api/v7/cardinfo.php?misc=yes", "/api/v7/checkDBVer.php"
YAML_YUGI, EDOPRO = "/yaml-yugi/cards.json", "/ProjectIgnis/BabelCDB/master/cards.cdb"
SETS, MAPPINGS = "/api/v7/cardsets.php", "/ProjectIgnis/DeltaBagooska/master/mappings.json"
LISTING, BABEL = "/repos/ProjectIgnis/BabelCDB/contents", "/ProjectIgnis/BabelCDB/master/{}"
LIST = "/yaml-yugi-limit-regulation/{}/{}.vector.json"
PICTURE = "/images/cards_small/{}.jpg"
EVERY_PATH = "*"
INVENTED = [70000100, 70000200, 70000300]


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = {}
        """By path, what goes wrong with the next requests: a status, `cut`, `stall` or `drip`."""
        self.answers = []
        self.is_over = Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        faults = self.server.faults.get(self.path) or self.server.faults.get(EVERY_PATH)
        fault = faults.pop(0) if faults else None
        if fault == "stall":
            time.sleep(0.5)
            return
        if fault == "drip":
            self._drip()
            return
        body = self.server.files.get(self.path)
        tag = f'"{hashlib.sha256(body or b"").hexdigest()}"'
        status = (
            fault
            if isinstance(fault, int)
            else 404
            if body is None
            else 304
            if self.headers["If-None-Match"] == tag
            else 200
        )
        self.server.answers.append((self.path, status))
        sent = gzip.compress(body, 1) if status == 200 else b""
        self.send_response(status)
        self.send_header("ETag", tag)
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(sent)))
        self.end_headers()
        self.wfile.write(sent[: len(sent) // 2] if fault == "cut" else sent)

    def _drip(self):
        self.send_response(200)
        self.send_header("Content-Length", "1000000")
        self.end_headers()
        with suppress(OSError):
            while not self.server.is_over.wait(0.02):
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass


def picture(size=(268, 391), colour=(30, 90, 160), kind="JPEG"):
    Image.new("RGB", size, colour).save(output := BytesIO(), kind)
    return output.getvalue()


def prodeck(passcodes=INVENTED):
    misc = {"formats": ["TCG"], "tcg_date": "2020-01-01"}
    cards = [
        {
            "id": passcode + 1,
            "name": f"Salt &amp; Pepper {passcode}",
            "type": "Spell Card",
            "frameType": "spell",
            "race": "Field",
            "card_images": [{"id": passcode}, {"id": passcode + 1}],
            "misc_info": [misc | {"konami_id": passcode // 100}],
        }
        for passcode in passcodes
    ]
    return json.dumps({"data": cards}).encode()


def yaml_yugi():
    cards = [
        {
            "konami_id": passcode // 100,
            "password": passcode,
            "name": {
                "en": f"Salt & Pepper {passcode}",
                "fr": f"Sel et Poivre {passcode}",
                "ja": f"<ruby>塩<rt>しお</rt></ruby>{passcode}",
            },
            "text": {"en": "An invented card."},
            "card_type": "Spell",
            "property": "Field",
            "sets": {"fr": [{"set_number": f"TEST-FR00{at}"}]},
            "limit_regulation": {"tcg": "Unlimited", "ocg": None},
        }
        for at, passcode in enumerate(INVENTED)
    ]
    return json.dumps(cards).encode()


def cdb(*rows):
    """Rows of passcode, name, alias and scope. With none, the invented cards and an artwork."""
    rows = rows or [
        *((passcode, f"Salt & Pepper {passcode}", 0, 2) for passcode in INVENTED),
        (70000102, "Art", 70000100, 2),
    ]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE datas (id, alias, ot, type DEFAULT 0x80002)")
        database.execute("CREATE TABLE texts (id, name, desc)")
        for passcode, name, alias, scope in rows:
            database.execute("INSERT INTO datas (id, alias, ot) VALUES (?, ?, ?)", (passcode, alias, scope))
            database.execute("INSERT INTO texts VALUES (?, ?, '')", (passcode, name))
        database.commit()
        return database.serialize()
