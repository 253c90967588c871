RESERVED = "begin const downto function packed procedure program record repeat until while".split()
for _ in range(int(input())):
    print("reserved" if input() in RESERVED else "identifier")
