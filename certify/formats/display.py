"""Results that read the same in a terminal, at a Python prompt and in a notebook."""

from html import escape


class Displayed:
    """Shows a subclass's `str`."""

    def __str__(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(str(self))}</pre>'
