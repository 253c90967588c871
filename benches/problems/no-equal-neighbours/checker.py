import sys

given, output = (open(path).read().strip() for path in sys.argv[1:3])
if sorted(given) != sorted(output):
    sys.exit("these are other letters")
if any(a == b for a, b in zip(output, output[1:])):
    sys.exit("two neighbours are equal")
