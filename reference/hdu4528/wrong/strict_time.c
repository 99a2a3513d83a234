/* Wrong: takes exactly t steps to be too late. */
#include <stdio.h>
#include <string.h>

static const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
static char park[100][101];
static int n, m, t, sees[100][100], steps[100][100][4];
static struct { int r, c, seen; } queue[100 * 100 * 4];

static int walkable(int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < m && (park[r][c] == '.' || park[r][c] == 'S');
}

static int solve(void) {
    int head = 0, tail = 1;
    memset(sees, 0, sizeof sees);
    memset(steps, -1, sizeof steps);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (park[r][c] == 'S') queue[0].r = r, queue[0].c = c;
            if (park[r][c] != 'D' && park[r][c] != 'E') continue;
            for (int d = 0; d < 4; d++)
                for (int y = r + DR[d], x = c + DC[d]; walkable(y, x); y += DR[d], x += DC[d])
                    sees[y][x] |= park[r][c] == 'D' ? 1 : 2;
        }
    queue[0].seen = sees[queue[0].r][queue[0].c];
    steps[queue[0].r][queue[0].c][queue[0].seen] = 0;
    while (head < tail) {
        int r = queue[head].r, c = queue[head].c, seen = queue[head].seen, taken = steps[r][c][seen];
        head++;
        if (taken >= t) break; /* The mistake. */
        if (seen == 3) return taken;
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (!walkable(y, x)) continue;
            int now = seen | sees[y][x];
            if (steps[y][x][now] >= 0) continue;
            steps[y][x][now] = taken + 1;
            queue[tail].r = y, queue[tail].c = x, queue[tail].seen = now;
            tail++;
        }
    }
    return -1;
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases; k++) {
        if (scanf("%d %d %d", &n, &m, &t) != 3) return 1;
        for (int r = 0; r < n; r++)
            if (scanf("%100s", park[r]) != 1) return 1;
        printf("Case %d:\n%d\n", k, solve());
    }
    return 0;
}
