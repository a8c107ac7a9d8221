"""The `certify` command: finds the subcommand, and turns failures into exit codes."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from certify import __version__
from certify.cli import commands
from certify.model.errors import InputError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in Path(commands.__file__).parent.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            code, message = 130, "interrupted"
        except BrokenPipeError:
            # The reader has left, so Python's last flush must go nowhere.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except InputError as error:
            code, message = 2, f"error: {error}"
        except OSError as error:
            code, message = 2, f"error: {error.filename or 'a file'}: {error.strerror or error}"
        except MemoryError:
            code, message = 2, "error: out of memory"
        except Exception as error:
            code, message = 2, f"internal error, so nothing is claimed: {error!r}"
        click.echo(message, err=True)
        ctx.exit(code)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="certify")
def main() -> None:
    """Prove facts about polynomial neural networks, and check the proofs.

    Exit codes: 0 answered or accepted, 1 rejected or refuted, 2 unusable input or a limit.
    """
    # Python's last search for cycles, at exit, takes a tenth of a small command's time.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Statements hold symbols such as Φ, which some consoles cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
