bids = [0]
for _ in range(int(input())):
    command, bid = input().split()
    if command == "add":
        bids.append(int(bid))
    else:
        bids.remove(int(bid))
    print(max(bids))
