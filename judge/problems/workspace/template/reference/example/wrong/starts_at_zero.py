for case in range(1, int(input()) + 1):
    input()
    print(f"Case {case}:", max(0, *map(int, input().split())))
