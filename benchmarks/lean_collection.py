"""Puts every published certificate through Lean, and says how far Lean follows each area.

    python benchmarks/lean_collection.py [FOLDER ...]

Fails if Lean rejects or refuses any file. Times are CPU seconds.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from certify import check_in_lean

COLLECTION = Path(__file__).parents[1] / "certificates"
STATUSES = ("checked", "partly checked", "unchecked")

if __name__ == "__main__":
    areas = [area for area in sorted(COLLECTION.iterdir()) if any(area.glob("**/*.json"))]
    rules, failures = Counter(), []
    print(f"| area | {' | '.join(STATUSES)} | theorems | seconds |\n{'| --- ' * 6}|")
    for area in map(Path, sys.argv[1:] or areas):
        start = sum(os.times()[:4])
        files = check_in_lean(area, workers=2).files
        seconds = sum(os.times()[:4]) - start
        statuses = Counter(file.status for file in files)
        counts = [*(statuses[status] for status in STATUSES), sum(len(f.checked) for f in files)]
        print(f"| {area.name} | {' | '.join(map(str, counts))} | {seconds:.0f} |", flush=True)
        rules.update(rule for file in files for rule in file.unchecked_rules)
        failures += [str(file) for file in files if not file.valid]
    print("\nfiles by rule without a Lean proof:", dict(rules.most_common()))
    sys.exit("\n".join(failures) or 0)
