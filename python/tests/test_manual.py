"""Runs the Python of the docs. A comment on the line after a `print` is what it must print."""

import contextlib
import io
import re

from conftest import ROOT


def python_blocks(page="docs/python.md"):
    return re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def test_the_blocks_run_and_print_what_they_show():
    for page in ("README.md", "docs/python.md", "docs/learning.md"):
        # The block that starts Ray is run by on_ray.py.
        blocks, names = [it for it in python_blocks(page) if not re.search(r"\bray\b", it)], {}
        assert blocks
        for block in blocks:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(block, names)
            shown = re.findall(r"^# (.*)$", block, re.MULTILINE)
            assert [line.rstrip() for line in printed.getvalue().splitlines()] == shown, block
