"""`%lasker` and `%%lasker`, for IPython and Jupyter."""

from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand
from IPython.display import display

from .session import Session


def register(shell: Any) -> None:
    """Add the magic, with a new session for its cells to share."""
    shared = Session()

    def lasker(line: str, cell: str | None = None) -> Any:
        """Run Lasker in a notebook.

        `%%lasker` runs a cell, and shows each answer as it is finished. Names after it are Python variables for its
        questions to use. If one of them is a `Session`, the cell runs in that.

        `%lasker EXPRESSION` gives a value, and `%lasker` alone gives the notebook's session.
        """
        if cell is None:
            return shared.eval(line) if line.strip() else shared
        session, bindings = shared, {}
        for name in line.replace(",", " ").split():
            if name not in shell.user_ns:
                raise UsageError(f"`{name}` is no Python variable; statements go on the lines below `%%lasker`")
            if isinstance(shell.user_ns[name], Session):
                session = shell.user_ns[name]
            else:
                bindings[name] = shell.user_ns[name]
        session._answers(cell, "run", bindings, display)
        return None

    # IPython would otherwise paste Python's value of `{1, 3}` into the line.
    shell.register_magic_function(no_var_expand(lasker), "line_cell", "lasker")
