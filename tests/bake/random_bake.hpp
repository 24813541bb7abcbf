#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace navkiln::test {

// A small level and a config, both chosen at random. The same seed always gives the same.
struct RandomBake {
  std::map<std::string, std::string> files;  // content by name
  std::string level;                         // the one of them to bake
  std::vector<std::string> assignments;      // as for --set
};

// Triangles with slivers, repeats and no area among them, over storeys and ramps, anywhere.
RandomBake random_soup_bake(std::uint64_t seed);

// Noise, blocks or a maze, as a Moving AI map or a ROS map.
RandomBake random_map_bake(std::uint64_t seed);

}  // namespace navkiln::test
