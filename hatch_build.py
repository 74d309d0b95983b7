"""Compiles each language's catalogue into the wheel."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        self._scratch = TemporaryDirectory()
        if version == "editable":  # a checkout compiles a language when it is first spoken
            return
        compiling = runpy.run_path(str(Path(self.root, "engine/base/compiling.py")))
        for folder in sorted({path.parent for path in Path(self.root, "engine/locales").glob("*/*.po")}):
            made = Path(self._scratch.name, folder.name)
            made.write_bytes(compiling["compiled"](folder))
            build_data["force_include"][str(made)] = f"engine/locales/{folder.name}/{compiling['COMPILED']}"

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()
