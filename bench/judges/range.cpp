// The least range by two pointers over the distinct values, with a BFS for each window.
// MOVES is 4 for BOJ 1981, and 2 for the right/down problem.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
#include <vector>

static int n, grid[100][100];
static bool seen[100][100];
static const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};

static bool joins(int floor, int ceiling) {
    auto open = [&](int row, int col) { return floor <= grid[row][col] && grid[row][col] <= ceiling; };
    if (!open(0, 0) || !open(n - 1, n - 1)) return false;
    std::memset(seen, 0, sizeof seen);
    std::queue<std::pair<int, int>> queue;
    queue.push({0, 0});
    seen[0][0] = true;
    for (; !queue.empty(); queue.pop()) {
        auto [row, col] = queue.front();
        if (row == n - 1 && col == n - 1) return true;
        for (int move = 0; move < MOVES; move++) {
            int r = row + DOWN[move], c = col + RIGHT[move];
            if (r < 0 || c < 0 || r >= n || c >= n || seen[r][c] || !open(r, c)) continue;
            seen[r][c] = true;
            queue.push({r, c});
        }
    }
    return false;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> n;
    bool present[201] = {};
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) {
            std::cin >> grid[row][col];
            present[grid[row][col]] = true;
        }
    std::vector<int> levels;
    for (int value = 0; value <= 200; value++)
        if (present[value]) levels.push_back(value);
    int best = 200;
    for (size_t floor = 0, ceiling = 0; floor < levels.size() && ceiling < levels.size();) {
        if (joins(levels[floor], levels[ceiling])) best = std::min(best, levels[ceiling] - levels[floor++]);
        else ceiling++;
    }
    std::cout << best << '\n';
}
