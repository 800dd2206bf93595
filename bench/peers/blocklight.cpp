// Block light as a textbook has it: one queue, which starts with all torches.
//
//   blocklight levels|"dark spots" < text
//
// The text is "x y z" and then the rows of each layer, of . (air), # (stone) and
// T (torch). Prints the sum of the levels or the number of dark spots, and on
// standard error the seconds that they took, without reading and summing.
#include <chrono>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <queue>
#include <string>
#include <vector>

struct Block {
  int x, y, z;
};

const Block sides[] = {{0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};

int width, height, depth;
std::string blocks;

int at(Block b) { return (b.y * depth + b.z) * width + b.x; }

std::vector<uint8_t> spread() {
  std::vector<uint8_t> light(blocks.size());
  std::queue<Block> queue;
  for (int y = 0; y < height; y++)
    for (int z = 0; z < depth; z++)
      for (int x = 0; x < width; x++)
        if (blocks[at({x, y, z})] == 'T') {
          light[at({x, y, z})] = 14;
          queue.push({x, y, z});
        }
  for (; !queue.empty(); queue.pop()) {
    Block from = queue.front();
    int level = light[at(from)] - 1;
    for (Block side : sides) {
      Block b = {from.x + side.x, from.y + side.y, from.z + side.z};
      if (b.x < 0 || b.x >= width || b.y < 0 || b.y >= height || b.z < 0 || b.z >= depth) continue;
      if (blocks[at(b)] == '#' || light[at(b)] >= level) continue;
      light[at(b)] = level;
      queue.push(b);
    }
  }
  return light;
}

long darkSpots(const std::vector<uint8_t>& light) {
  long count = 0;
  size_t layer = width * depth;
  for (size_t i = layer; i < blocks.size(); i++)
    count += light[i] == 0 && blocks[i - layer] == '#' && blocks[i] != '#' &&
             (i + layer >= blocks.size() || blocks[i + layer] != '#');
  return count;
}

int main(int argc, char** argv) {
  bool levels = argc > 1 && std::string(argv[1]) == "levels";
  std::ios::sync_with_stdio(false);
  std::cin >> width >> height >> depth;
  for (std::string row; std::cin >> row;) blocks += row;

  auto began = std::chrono::steady_clock::now();
  std::vector<uint8_t> light = spread();
  long dark = levels ? 0 : darkSpots(light);
  std::cerr << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() << '\n';
  std::cout << (levels ? std::accumulate(light.begin(), light.end(), 0L) : dark) << '\n';
}
