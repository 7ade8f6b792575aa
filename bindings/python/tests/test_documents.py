"""The manual's examples, the docstrings, and notebooks in a real kernel."""

import doctest
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lasker

PROJECT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@pytest.mark.parametrize("module", [lasker, lasker.session])
def test_the_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def outputs(notebook, **options):
    NotebookClient(notebook, timeout=300, kernel_name="python3", **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_example_notebook_shows_pictures_tables_and_mathematics():
    shown = [output.data for output in outputs(nbformat.read(PROJECT / "bindings/python/example.ipynb", 4))]
    pages = "".join(data.get("text/html", "") for data in shown)
    for piece in ["boxes(16, 26)", "<img", 'class="board"', "<thead>", "<mfrac>", "proved for all cases"]:
        assert piece in pages
    assert any("text/latex" in data for data in shown)


def test_cells_share_a_session_keep_text_as_text_and_survive_errors():
    cells = [
        "%load_ext lasker\ns = %lasker\ns.run('let a = 2')\nlabel = '<script>$x$'",
        '%%lasker label\nlet b = a + 1\nlabel\nclaim "<b>": true\n1 // 0',
        "x = %lasker {b, 1}\nx",
        "import lasker\nother = lasker.Session()",
        "%%lasker other\nb",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    text, claim, error, value, elsewhere = outputs(notebook, allow_errors=True)
    assert "&lt;script&gt;$x$" in text.data["text/html"] and "mathjax_ignore" in text.data["text/html"]
    assert "&lt;b&gt;" in claim.data["text/html"]
    assert error.traceback[0] == "MistakeError: division by zero" and "site-packages" not in str(error.traceback)
    assert value.data["text/plain"] == "{1, 3}" and "`b` is not defined" in elsewhere.evalue
