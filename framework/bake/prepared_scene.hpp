#pragma once

#include <navkiln/config.hpp>
#include <navkiln/scene.hpp>
#include <string>

// What the program asks about a bake before it starts one.
namespace navkiln {

// What a bake starts from.
struct PreparedScene {
  Scene scene;  // as the stages see it: scaled, with Y up, and without what is excluded
  Frame frame;
  double cell = 0;     // the width of a voxel
  std::string config;  // TOML, with every default spelled out
};

PreparedScene prepare_scene(const Scene& scene, const Config& config);

}  // namespace navkiln
