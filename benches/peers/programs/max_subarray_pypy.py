#!/usr/bin/env pypy3
"""A PyPy solution to benches/problems/max-subarray."""
from itertools import accumulate

input()
print(max(accumulate(map(int, input().split()), lambda suffix, value: max(suffix, 0) + value)))
