"""Results that read the same in a terminal and at a Python prompt, and richer in a notebook."""


def printable(text: str) -> str:
    """Escaped if a stranger could forge a line of the output with it, as with a file's name."""
    return text if text.isprintable() else ascii(text)


class Displayed:
    """Shows a subclass's `str`."""

    def __str__(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        # Only a notebook pays for loading the reports.
        from certify.formats.reports.notebook import html_of

        return str(html_of(self))
