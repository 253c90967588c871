_, q = map(int, input().split())
tickets = []
for _ in range(q):
    command, *arguments = input().split()
    tickets = tickets + [int(arguments[0])] if command == "push" else tickets[1:]
    print(min(tickets, default=0))
