"""Put the compiled catalogs of messages in the wheel, so that no command has to compile them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileMessages(BuildHookInterface):
    def initialize(self, version, build_data):
        self._folder = TemporaryDirectory()
        if version == "editable":
            return
        for source in Path(self.root, "deckcheck", "locale").glob("*.po"):
            compiled = Path(self._folder.name, f"{source.stem}.mo")
            with source.open("rb") as text, compiled.open("wb") as target:
                write_mo(target, read_po(text), use_fuzzy=False)
            build_data["force_include"][str(compiled)] = f"deckcheck/locale/{compiled.name}"

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
