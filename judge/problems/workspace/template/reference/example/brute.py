for case in range(1, int(input()) + 1):
    input()
    numbers = [int(word) for word in input().split()]
    print(f"Case {case}:", next(x for x in numbers if all(x >= y for y in numbers)))
