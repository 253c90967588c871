import sys

given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
edges = set(zip(given[2::2], given[3::2]))
route = output[1:]
if output[:1] != answer[:1] or len(output) != len(answer):
    sys.exit("the length is not the shortest")
if route[0] != "1" or route[-1] != given[0]:
    sys.exit("the route does not go from 1 to n")
for a, b in zip(route, route[1:]):
    if (a, b) not in edges and (b, a) not in edges:
        sys.exit(f"no edge joins {a} and {b}")
