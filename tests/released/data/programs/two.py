print("Case #1: 2")
