#pragma once

#include <bit>
#include <cstdint>
#include <navkiln/crowd.hpp>
#include <vector>

#include "support/files.hpp"

// Paths and crowds on one stored mesh, as hashes of every bit of their points. The mesh is
// configs/sample.obj with jump links, so a better bake changes none of them.
namespace navkiln::test {

inline std::filesystem::path sample_file() { return source_dir() / "tests/ports/sample.navkiln"; }

inline World sample_world(const Config& config = {}) {
  return World(MeshSet::load(sample_file()), config);
}

inline const std::vector<WorldEdit>& sample_edits() {
  static const auto edits = parse_edits(R"([
    {"add": "crate", "box": {"centre": [36, 1, 31], "size": [2, 2, 3], "yaw": 31}},
    {"add": "barrel", "cylinder": {"base": [28, 0, 18], "radius": 1.3, "height": 1.2}},
    {"add": "bog", "cylinder": {"base": [20, 0, 28], "radius": 6, "height": 1}, "area": "mud"},
    {"add": "zip", "link": {"from": [41, 13.4, 15], "to": [30, 0, 20], "both_ways": false}}])");
  return edits;
}

// FNV-1a, a word at a time.
struct PointHash {
  std::uint64_t value = 0xcbf29ce484222325;

  void add(Vec3 point) {
    for (const double number : {point.x, point.y, point.z}) {
      value = (std::rotl(value, 23) ^ std::bit_cast<std::uint64_t>(number)) * 0x100000001b3;
    }
  }
};

inline std::uint64_t hash_of_paths(const WorldView& world, const PathOptions& options = {}) {
  const std::vector<SurfacePoint> ends = sample_world().random_points(400, {.seed = 7});
  PointHash hash;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const Path path = world.find_path(ends[i].position, ends[i + 1].position, options);
    hash.add({path.length, path.cost, static_cast<double>(path.status)});
    for (const Vec3 point : path.points) hash.add(point);
  }
  return hash.value;
}

// 40 agents for 20 s. Half of them share a goal, and the edits come after 5.
inline std::uint64_t hash_of_tracks(const Config& config = {}, int threads = 1) {
  World world = sample_world(config);
  Crowd crowd(world);
  crowd.set_threads(threads);
  const std::vector<SurfacePoint> ends = world.random_points(80, {.seed = 11});
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    crowd.set_destination(crowd.add(ends[i].position), ends[i % 4 == 0 ? 1 : i + 1].position);
  }
  PointHash hash;
  for (int step = 0; step < 600; ++step) {
    if (step == 150) world.apply(sample_edits());
    crowd.step();
    for (const AgentState& agent : crowd.agents()) hash.add(agent.position);
  }
  return hash.value;
}

}  // namespace navkiln::test
