print("3\nvisit 7\nvisit 7\nask 7")
