// Right but too slow: a whole search from every cell that sees a hider.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

using Table = std::vector<std::vector<int>>;
const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1}, FAR = 1000000;
char park[100][101];
int n, m, t;

bool walkable(int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < m && (park[r][c] == '.' || park[r][c] == 'S');
}

Table distances(int r, int c) {
    Table steps(n, std::vector<int>(m, FAR));
    std::queue<std::pair<int, int>> cells;
    steps[r][c] = 0;
    for (cells.push({r, c}); !cells.empty(); cells.pop()) {
        auto [y, x] = cells.front();
        for (int d = 0; d < 4; d++)
            if (walkable(y + DR[d], x + DC[d]) && steps[y + DR[d]][x + DC[d]] == FAR) {
                steps[y + DR[d]][x + DC[d]] = steps[y][x] + 1;
                cells.push({y + DR[d], x + DC[d]});
            }
    }
    return steps;
}

int solve() {
    std::vector<std::pair<int, int>> sight[2];
    Table from_start;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (park[r][c] == 'S') from_start = distances(r, c);
            if (park[r][c] != 'D' && park[r][c] != 'E') continue;
            for (int d = 0; d < 4; d++)
                for (int y = r + DR[d], x = c + DC[d]; walkable(y, x); y += DR[d], x += DC[d])
                    sight[park[r][c] - 'D'].push_back({y, x});
        }
    int best = FAR;
    for (int first = 0; first < 2; first++)
        for (auto [r, c] : sight[first]) {
            Table onward = distances(r, c);
            for (auto [y, x] : sight[1 - first]) best = std::min(best, from_start[r][c] + onward[y][x]);
        }
    return best <= t ? best : -1;
}

int main() {
    int cases;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases; k++) {
        if (std::scanf("%d %d %d", &n, &m, &t) != 3) return 1;
        for (int r = 0; r < n; r++)
            if (std::scanf("%100s", park[r]) != 1) return 1;
        std::printf("Case %d:\n%d\n", k, solve());
    }
}
