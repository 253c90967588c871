"""A NumPy solution to benches/problems/max-subarray."""
import numpy

input()
prefixes = numpy.cumsum(numpy.array([0, *input().split()], dtype=numpy.int64))
print((prefixes[1:] - numpy.minimum.accumulate(prefixes[:-1])).max())
