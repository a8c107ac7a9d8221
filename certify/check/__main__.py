"""`python -m certify.check FILE…`: the checker alone, needing only python-flint."""

import sys
from pathlib import Path

from certify.check.certificate import read_file
from certify.check.verdict import check
from certify.model.errors import LimitExceeded


def main(names: list[str]) -> int:
    if not names:
        print("usage: python -m certify.check FILE...", file=sys.stderr)
        return 2
    codes = set()
    for name in names:
        try:
            verdict = check(read_file(Path(name)))
        except (OSError, LimitExceeded) as error:
            print(f"{name}: {error}", file=sys.stderr)
            codes.add(2)
        else:
            print(f"{name}\n{verdict}")
            codes.add(0 if verdict.valid else 1)
    return 1 if 1 in codes else max(codes)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
