#pragma once

#include <navkiln/mesh_set.hpp>
#include <navkiln/world.hpp>
#include <string>
#include <vector>

// What commands work out, before it is printed for people or as JSON.
namespace navkiln::cli {

struct AgentSummary {
  Agent agent;
  MeshSummary mesh;
};

struct MeshOverview {
  std::vector<AgentSummary> agents;
  AgentSummary chosen;  // by --agent
};

MeshOverview overview_of(const MeshSet& meshes, const std::string& agent);

struct QueryResults {
  std::vector<Path> paths;
  double mean_us = 0;
  double prepare_ms = 0;
};

// Why a query has no path, and on further lines what to try.
std::string explain_failure(const World& world, const PathQuery& query, const PathOptions& options,
                            const Path& path);

}  // namespace navkiln::cli
