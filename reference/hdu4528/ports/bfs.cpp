// HDU 4528: breadth-first search over (cell, hiders seen). A border of obstacles spares the bounds checks.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

static int fewest_steps(const std::string& park, int width, int limit) {
    const int moves[] = {-width, width, -1, 1};
    auto walkable = [&](int cell) { return park[cell] == '.' || park[cell] == 'S'; };
    std::vector<int> sees(park.size()), steps(park.size() * 4, -1);
    for (int hider = 0; hider < 2; hider++) {
        const int place = park.find("DE"[hider]);
        for (int move : moves)
            for (int cell = place + move; walkable(cell); cell += move) sees[cell] |= 1 << hider;
    }
    const int start = park.find('S');
    std::queue<int> states;
    states.push(start * 4 + sees[start]);
    steps[states.front()] = 0;
    for (; !states.empty() && steps[states.front()] <= limit; states.pop()) {
        const int state = states.front(), seen = state % 4;
        if (seen == 3) return steps[state];
        for (int move : moves) {
            const int cell = state / 4 + move, next = cell * 4 + (seen | sees[cell]);
            if (!walkable(cell) || steps[next] >= 0) continue;
            steps[next] = steps[state] + 1;
            states.push(next);
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    for (int k = 1; k <= cases; k++) {
        int n, m, t;
        std::cin >> n >> m >> t;
        std::string park(m + 1, 'X'), row;
        while (n-- && std::cin >> row) park += row + 'X';
        park += std::string(m + 1, 'X');
        std::cout << "Case " << k << ":\n" << fewest_steps(park, m + 1, t) << '\n';
    }
}
