"""The stub is what nanobind makes of the module. mypy, among the linters, checks the package against the stub."""

import ast
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import bindery


def declarations(stub: Path) -> str:
    return ast.unparse(ast.parse(stub.read_text(encoding="utf-8")))


class Stubs(unittest.TestCase):
    def test_the_stub_matches_the_module(self):
        with tempfile.TemporaryDirectory() as folder:
            made = Path(folder, "_native.pyi")
            subprocess.run(
                [sys.executable, "-Bm", "nanobind.stubgen", "-qm", "bindery._native", "-o", made], check=True
            )
            kept = Path(bindery.__file__).with_name(made.name)
            self.assertEqual(declarations(kept), declarations(made), "docs/python.md says how to write the stub again")
