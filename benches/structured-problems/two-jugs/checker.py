import math
import sys

with open(sys.argv[1]) as input_file, open(sys.argv[2]) as output_file:
    a, b = map(int, input_file.read().split())
    try:
        x, y = map(int, output_file.read().split())
    except ValueError:
        print("expected two integers", file=sys.stderr)
        sys.exit(2)
if max(abs(x), abs(y)) > 10**9:
    sys.exit("a coefficient exceeds 1e9 in absolute value")
if a * x + b * y != math.gcd(a, b):
    sys.exit(f"a*x + b*y is {a * x + b * y}, expected {math.gcd(a, b)}")
