// The chain and the maze as a textbook solves them: iostream and a queue.
//
//   textbook chain|maze [unsynced] < judge-text
//
// Prints the answer, and on standard error the seconds of the search alone.
// "unsynced" turns off iostream's synchronisation with stdio, as contestants do.
#include <chrono>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

using Grid = std::vector<std::vector<char>>;

const int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

int chain(Grid &grid, int n, int m, int power) {
  int detonations = 0;
  std::queue<std::pair<int, int>> queue;
  for (int y = 0; y < n; y++) {
    for (int x = 0; x < m; x++) {
      if (grid[y][x] != '*') continue;
      detonations++;
      grid[y][x] = '0';
      for (queue.push({y, x}); !queue.empty(); queue.pop()) {
        auto [fromY, fromX] = queue.front();
        for (int distance = 1; distance <= power; distance++) {
          for (int d = 0; d < 4; d++) {
            int toY = fromY + dy[d] * distance, toX = fromX + dx[d] * distance;
            if (toY < 0 || toY >= n || toX < 0 || toX >= m || grid[toY][toX] != '*') continue;
            grid[toY][toX] = '0';
            queue.push({toY, toX});
          }
        }
      }
    }
  }
  return detonations;
}

// A cell is queued again only with more time left than before.
int maze(const Grid &grid, int n, int m) {
  const int timer = 6;
  struct State { int y, x, time, steps; };
  std::vector<std::vector<int>> mostTime(n, std::vector<int>(m));
  std::queue<State> queue;
  for (int y = 0; y < n; y++) {
    for (int x = 0; x < m; x++) {
      if (grid[y][x] == '2') queue.push({y, x, mostTime[y][x] = timer, 0});
    }
  }
  for (; !queue.empty(); queue.pop()) {
    State from = queue.front();
    if (from.time == 1) continue;
    for (int d = 0; d < 4; d++) {
      int y = from.y + dy[d], x = from.x + dx[d];
      if (y < 0 || y >= n || x < 0 || x >= m || grid[y][x] == '0') continue;
      if (grid[y][x] == '3') return from.steps + 1;
      int time = grid[y][x] == '4' ? timer : from.time - 1;
      if (time <= mostTime[y][x]) continue;
      mostTime[y][x] = time;
      queue.push({y, x, time, from.steps + 1});
    }
  }
  return -1;
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  if (argc > 2) std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const bool isChain = std::string(argv[1]) == "chain";
  int n, m, power = 0;
  std::cin >> n >> m;
  if (isChain) std::cin >> power;
  Grid grid(n, std::vector<char>(m));
  for (auto &row : grid) {
    for (char &cell : row) std::cin >> cell;
  }
  auto began = std::chrono::steady_clock::now();
  int answer = isChain ? chain(grid, n, m, power) : maze(grid, n, m);
  std::cerr << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() << '\n';
  std::cout << answer << '\n';
}
