#pragma once

#include <filesystem>
#include <navkiln/config.hpp>
#include <navkiln/mesh_set.hpp>
#include <string>
#include <vector>

#include "connections.hpp"

// What changed between two meshes of one agent, as `navkiln diff` tells it. Points have Y up.
namespace navkiln {

// Areas, seen from above.
struct GroundChange {
  double removed = 0;
  double added = 0;
  double changed = 0;  // it has another area type, tags, attribute or height

  [[nodiscard]] double total() const { return removed + added + changed; }
};

// Changes that lie side by side.
struct ChangedPlace : GroundChange {
  Bounds bounds;
};

struct MeshDiff {
  GroundChange ground;
  std::vector<ChangedPlace> places;  // the largest first
  std::vector<std::string> removed_links;
  std::vector<std::string> added_links;
  std::vector<std::string> changed_links;
  std::vector<Parting> disconnected;
  std::vector<Parting> connected;
  std::vector<Fragment> fragments;
};

MeshDiff diff_meshes(const NavMesh& before, const NavMesh& after, Snap link_snap);

// Draws the changes on the new mesh, in the format of the file's extension.
void draw_diff(const MeshDiff& diff, const MeshSet& after, const std::string& agent,
               const std::string& title, const std::filesystem::path& file, const Config& config);

}  // namespace navkiln
