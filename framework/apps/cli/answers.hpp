#pragma once

#include <navkiln/mesh_set.hpp>
#include <navkiln/world.hpp>
#include <optional>
#include <string>
#include <vector>

#include "islands.hpp"

// What commands work out, before it is printed for people or as JSON.
namespace navkiln::cli {

struct AgentSummary {
  Agent agent;
  MeshSummary mesh;
  Tags tags;                        // of its polygons and links
  std::vector<Vec3> island_points;  // beside the islands' areas; only `info` finds them
};

struct MeshOverview {
  std::vector<AgentSummary> agents;
  AgentSummary chosen;  // by --agent
};

MeshOverview overview_of(const MeshSet& meshes, const std::string& agent);

struct Answer {
  PathQuery query;
  Path path;
  std::string reason;  // why it did not arrive, and on further lines what to try
  std::optional<Gap> gap;
};

struct QueryResults {
  std::vector<Answer> answers;
  std::vector<std::string> warnings;  // of the world, then of the paths, each once
  double mean_us = 0;
  double prepare_ms = 0;

  [[nodiscard]] std::size_t failures() const;
};

}  // namespace navkiln::cli
