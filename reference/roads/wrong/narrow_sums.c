#include <stdio.h>

enum { MOST = 100001 };
static int first[MOST], next[2 * MOST], to[2 * MOST], length[2 * MOST], roads, end;
static int longest;

static void add(int u, int v, int w) {
    next[++roads] = first[u], first[u] = roads, to[roads] = v, length[roads] = w;
}

static void walk(int town, int from, int distance) {
    if (distance > longest) longest = distance, end = town;
    for (int road = first[town]; road; road = next[road])
        if (to[road] != from) walk(to[road], town, distance + length[road]);
}

int main(void) {
    int n, u, v, w;
    scanf("%d", &n);
    while (scanf("%d %d %d", &u, &v, &w) == 3) add(u, v, w), add(v, u, w);
    walk(1, 0, 0);
    walk(end, 0, 0);
    printf("%d\n", longest);
}
