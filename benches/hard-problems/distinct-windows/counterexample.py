import random
import string

random.seed(1)
print(100000, 20)
print("".join(random.choices(string.ascii_lowercase, k=100000)))
