for case in range(1, int(input()) + 1):
    engines = {input() for _ in range(int(input()))}
    switches, asked = 0, set()
    for query in [input() for _ in range(int(input()))]:
        asked.add(query)
        if asked >= engines:
            switches, asked = switches + 1, {query}
    print(f"Case #{case}: {switches}")
