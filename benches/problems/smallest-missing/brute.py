for _ in range(int(input())):
    n, x = map(int, input().split())
    a = list(map(int, input().split()))
    mex = 0
    while fitting := [v for v in a if v <= mex and (mex - v) % x == 0]:
        a.remove(fitting[0])
        mex += 1
    print(mex)
