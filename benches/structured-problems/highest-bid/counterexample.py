print("4\nadd 1\nadd 2\ndel 1\ndel 2")
