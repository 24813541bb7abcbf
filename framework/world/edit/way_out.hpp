#pragma once

#include <optional>

#include "mesh_version.hpp"
#include "version_state.hpp"

namespace navkiln::carving {

// The allowed place of a version that is the shortest walk from `home`, a point of the unedited
// mesh that an obstacle covers or a query bans. The walk keeps to that mesh and enters nothing that
// does not cover `home` already. It is no longer than the snap, and ends within that of `point`.
std::optional<MeshPoint> find_way_out(const VersionState& state, Vec3 point, const MeshPoint& home,
                                      const SnapRules& rules);

}  // namespace navkiln::carving
