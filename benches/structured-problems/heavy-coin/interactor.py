import sys


def reject(message):
    print(message, file=sys.stderr)
    sys.exit(1)


def run_test(n, coin):
    print(n, flush=True)
    for query_count in range(21):
        tokens = sys.stdin.readline().split()
        if tokens[:1] == ["!"]:
            if tokens[1:] != [str(coin)]:
                reject(f"expected coin {coin}, found {tokens[1:]}")
            return
        if len(tokens) != 3 or tokens[0] != "?" or not all(token.isdecimal() for token in tokens[1:]):
            reject(f"malformed line: {tokens}")
        left, right = map(int, tokens[1:])
        if not 1 <= left <= right <= n:
            reject(f"range {left}..{right} is not inside 1..{n}")
        if query_count == 20:
            reject("more than 20 queries")
        print(right - left + 1 + (left <= coin <= right), flush=True)


with open(sys.argv[1]) as input_file:
    test_count, *numbers = map(int, input_file.read().split())
print(test_count, flush=True)
for test in zip(numbers[::2], numbers[1::2]):
    run_test(*test)
