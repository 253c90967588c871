"""Finds and shrinks a failing input with Hypothesis, and prints it and the time taken as JSON.

    shrink_with_hypothesis.py PROBLEM SEED SOLUTION... -- REFERENCE...

The time leaves out starting Python and importing Hypothesis. Each strategy returns the lines of an
input, at sizes that the brute force affords. A count is the length of a list, where it can be, as
that lets Hypothesis delete elements.
"""

import json
import subprocess
import sys
import time
from random import Random

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

SETTINGS = settings(
    max_examples=5000,
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)


def values(draw, low, high):
    """For a whole input, either small values, which make ties, or the statement's range."""
    return draw(st.sampled_from([st.integers(max(low, -5), 5), st.integers(low, high)]))


def some(draw, element, most, fewest=1, **options):
    return draw(st.lists(element, min_size=fewest, max_size=most, **options))


def weighted_tree(draw, weight, most_edges):
    """Edges on the vertices from 0, with the labels shuffled."""
    links = some(draw, st.tuples(st.integers(0, most_edges), weight), most_edges)
    label = draw(st.permutations(range(len(links) + 1)))
    return [(label[up % v], label[v], w) for v, (up, w) in enumerate(links, 1)]


def almost_palindrome(draw):
    alphabet = draw(st.sampled_from(["ab", "abc", "abcdefghijklmnopqrstuvwxyz"]))
    s = draw(st.text(alphabet, min_size=1, max_size=20))
    return [[len(s)], [s]]


def common_boss(draw):
    n = draw(st.integers(2, 20))
    bosses = [draw(st.integers(1, i)) for i in range(1, n)]
    queries = some(draw, st.tuples(st.integers(1, n), st.integers(1, n)), 20)
    return [[n, len(queries)], bosses, *queries]


def fair_split(draw):
    weights = some(draw, values(draw, 1, 1000), 12)
    return [[len(weights)], weights]


def heaviest_matching(draw):
    edges = weighted_tree(draw, values(draw, 1, 10**9), 15)
    return [[len(edges) + 1], *edges]


def largest_square(draw):
    w = draw(st.integers(1, 8))
    rows = some(draw, st.text("01", min_size=w, max_size=w), 8)
    return [[len(rows), w], *([row] for row in rows)]


def max_subarray(draw):
    a = some(draw, values(draw, -(10**9), 10**9), 30)
    return [[len(a)], a]


def most_on_a_line(draw):
    coordinate = values(draw, -(10**4), 10**4)
    points = some(draw, st.tuples(coordinate, coordinate), 15, fewest=2, unique=True)
    return [[len(points)], *points]


def range_add_max(draw):
    value = values(draw, -(10**9), 10**9)
    a = some(draw, value, 15)
    span = st.tuples(st.integers(1, len(a)), st.integers(1, len(a))).map(sorted)
    ask = span.map(lambda ends: ["MAX", *ends])
    add = st.builds(lambda ends, x: ["ADD", *ends, x], span, value)
    queries = some(draw, ask | add, 20)
    return [[len(a), len(queries)], a, *queries]


def smallest_missing(draw):
    array = st.lists(values(draw, 0, 10**9), min_size=1, max_size=10)
    tests = some(draw, st.tuples(values(draw, 1, 10**9), array), 5)
    return [[len(tests)], *(line for x, a in tests for line in ([len(a), x], a))]


def spanning_tree(draw):
    weight = values(draw, 1, 10**9)
    tree = weighted_tree(draw, weight, 6)
    vertex = st.integers(0, len(tree))
    extra = some(draw, st.tuples(vertex, vertex, weight), 6, fewest=0)
    by_ends = {frozenset((u, v)): (u + 1, v + 1, w) for u, v, w in extra + tree if u != v}
    return [[len(tree) + 1, len(by_ends)], *by_ends.values()]


def as_text(lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def answer(command, text):
    done = subprocess.run(command, input=text, text=True, capture_output=True)
    return done.returncode, done.stdout.lower().split()


def main(problem, seed, *commands):
    split = commands.index("--")
    solution, reference = commands[:split], commands[split + 1 :]
    inputs = st.composite(globals()[problem.replace("-", "_")])().map(as_text)

    def fails(text):
        return answer(solution, text) != answer(reference, text)

    start = time.perf_counter()
    try:
        found = find(inputs, fails, settings=SETTINGS, random=Random(int(seed)))
    except NoSuchExample:
        found = None
    print(json.dumps({"seconds": time.perf_counter() - start, "input": found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
