"""How many random architectures `dim` proves, each compared with a direct rank.

Usage: python benchmarks/random_architectures.py [COUNT] [--hard]
"""

import random
import sys
import time
from collections import Counter
from typing import NamedTuple

from certify import Architecture, dim
from certify.search.minor import find_minor
from certify.search.upper import upper_value

HARD_RANK = 330


def uniform(stream):
    """Widths 1 to 12 and 1 to 6 layers. Half have one degree from 1 to 5, and half a mixture."""
    widths = [stream.randint(1, 12) for _ in range(stream.randint(2, 7))]
    degrees = [stream.randint(1, 5) for _ in widths[2:]]
    return Architecture.dense(
        widths, degrees[:1] * len(degrees) if stream.random() < 0.5 else degrees
    )


def hard(stream):
    """Few inputs, low degrees and wide layers, where relations among the neurons are common."""
    while True:
        hidden = [
            stream.randint(2, stream.choice([6, 6, 12, 25, 50]))
            for _ in range(stream.randint(2, 5))
        ]
        widths = (
            stream.choice([2, 2, 3, 3, 4]),
            *hidden,
            stream.randint(1, stream.choice([2, 6, 30])),
        )
        degrees = tuple(stream.choice([2, 2, 2, 2, 3, 3, 4]) for _ in hidden)
        if upper_value(widths, degrees) <= HARD_RANK:
            return Architecture.dense(widths, degrees)


class Survey(NamedTuple):
    contradictions: list
    unproved: list
    defective: int
    rules: Counter


def survey(count, seed=0, draw=uniform):
    stream, contradictions, unproved, defective, rules = random.Random(seed), [], [], 0, Counter()
    for _ in range(count):
        architecture = draw(stream)
        answer = dim(architecture)
        # Of the whole network, with another prime and parameter, and room to exceed the bound.
        rank = find_minor(architecture, answer.upper + 1, attempt=5).conclusion.value
        if not answer.lower <= rank <= answer.upper:
            contradictions.append(answer)
        if answer.evidence != "proved":
            unproved.append(answer)
        defective += rank < answer.expected
        rules.update(answer.rules)
    return Survey(contradictions, unproved, defective, rules)


def main(arguments):
    count = next((int(word) for word in arguments if word.isdigit()), 20_000)
    found = survey(count, draw=hard if "--hard" in arguments else uniform)
    print(f"{count} architectures in {time.process_time():.0f} s, {found.defective} defective")
    print(f"proved: {count - len(found.unproved)}; contradicted: {len(found.contradictions)}")
    print("rules:", ", ".join(f"{name} {uses}" for name, uses in found.rules.most_common()))
    for answer in sorted(found.contradictions + found.unproved, key=lambda answer: answer.upper):
        print(f"{answer.architecture}: between {answer.lower} and {answer.upper}")
    return bool(found.contradictions)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
