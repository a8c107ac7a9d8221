"""Installs conda-forge's Lean: `python -m certify.lean.install SPEC PREFIX`.

It is a process of its own because a notebook's event loop cannot run another.
"""

import asyncio
import sys

import rattler


async def _install(spec: str, prefix: str) -> None:
    machine = rattler.VirtualPackage.detect()
    await rattler.install(
        await rattler.solve(["conda-forge"], [spec], virtual_packages=machine), prefix
    )


if __name__ == "__main__":
    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as error:
        print(error)
        sys.exit(1)
