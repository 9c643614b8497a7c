"""The modules that a source needs."""

import tempfile
from pathlib import Path
from unittest import TestCase

import support  # noqa: F401 - it puts the host on the path
from host import source


def modules(**files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name + ".py").write_bytes(text.encode())
        return list(source.modules(str(Path(folder, "rules.py")), {"rules"}))


class Modules(TestCase):
    def test_every_spelling_of_an_import_counts(self):
        for text in [
            "import os; import util",
            "import os, \\\n    util as u",
            "from\tutil import (\n    x,\n)",
            "def f():\n    if True: import util",
            "\ufeffimport util\r\nimport os\r\n",
        ]:
            self.assertEqual(modules(rules=text, util=""), ["util"], text)

    def test_what_only_looks_like_one_does_not(self):
        for text in ['"""\nimport util\n"""', "import os  # not util", "import os as util"]:
            self.assertEqual(modules(rules=text, util=""), [], text)

    def test_each_comes_once_and_after_its_own_imports(self):
        found = modules(rules="import a, b", a="import b, rules", b="import a, c", c="not Python!")
        self.assertEqual(found, ["c", "b", "a"])
