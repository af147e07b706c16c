import re
import subprocess
import sys

import nbformat
from conftest import PROJECT
from nbclient import NotebookClient


def test_the_example_notebook_runs_and_shows_a_report():
    path = PROJECT / "bindings/python/example.ipynb"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<iframe" in data.get("text/html", "") for data in shown)


def test_the_examples_of_the_manual_run(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (PROJECT / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    (tmp_path / "scenarios").symlink_to(PROJECT / "scenarios")
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)
