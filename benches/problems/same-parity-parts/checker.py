import sys


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(1)


data, output, answer = (open(path).read().split() for path in sys.argv[1:4])
possible = [word for word in answer if word in ("YES", "NO")]
at = 0
for test in range(int(data[0])):
    n, k = int(data[1 + 2 * test]), int(data[2 + 2 * test])
    if output[at:at + 1] != [possible[test]]:
        reject(f"test {test + 1}: expected {possible[test]}")
    at += 1
    if possible[test] == "NO":
        continue
    try:
        parts = [int(word) for word in output[at:at + k]]
    except ValueError:
        reject(f"test {test + 1}: expected integers")
    at += k
    if len(parts) != k or sum(parts) != n:
        reject(f"test {test + 1}: these are not k parts of n")
    if min(parts) < 1 or len({x % 2 for x in parts}) != 1:
        reject(f"test {test + 1}: the parts are not positive and of one parity")
if at != len(output):
    reject("extra output")
