// The longest rising path by memoised DFS (BOJ 1937).
#include <algorithm>
#include <iostream>

static int n, grid[500][500], lengths[500][500];
static const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};

static int climb(int row, int col) {
    int &length = lengths[row][col];
    if (length) return length;
    length = 1;
    for (int move = 0; move < 4; move++) {
        int r = row + DOWN[move], c = col + RIGHT[move];
        if (r >= 0 && c >= 0 && r < n && c < n && grid[r][c] > grid[row][col])
            length = std::max(length, climb(r, c) + 1);
    }
    return length;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> n;
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) std::cin >> grid[row][col];
    int best = 0;
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) best = std::max(best, climb(row, col));
    std::cout << best << '\n';
}
