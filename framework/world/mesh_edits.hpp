#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/world_edit.hpp>
#include <span>
#include <vector>

#include "edit.hpp"

namespace navkiln {

inline bool is_geometry(const WorldEdit& edit) {
  return edit.shape && std::holds_alternative<shape::Geometry>(*edit.shape);
}

std::vector<std::string> areas_of(std::span<const WorldEdit> edits);

inline std::vector<std::string> agent_names(const MeshSet& meshes) {
  std::vector<std::string> names;
  names.reserve(meshes.meshes.size());
  for (const auto& mesh : meshes.meshes) names.push_back(mesh->agent.name);
  return names;
}

// Users' edits as the editor takes them, with Y up. Throws if a number in one makes no sense, or a
// link is limited to someone who is not among `agents`. All that geometry does there is
// to take the place of a shape of its name.
std::vector<Edit> mesh_edits(std::span<const WorldEdit> edits, Frame frame,
                             const std::vector<std::string>& agents);

}  // namespace navkiln
