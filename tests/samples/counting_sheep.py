def last_number(n):
    unseen, multiple = set("0123456789"), 0
    while n and unseen:
        multiple += n
        unseen -= set(str(multiple))
    return multiple or "INSOMNIA"


for case in range(1, int(input()) + 1):
    print(f"Case #{case}:", last_number(int(input())))
