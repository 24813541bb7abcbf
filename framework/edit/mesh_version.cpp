#include "mesh_version.hpp"

#include "version_state.hpp"

namespace navkiln {

MeshVersion::MeshVersion(std::unique_ptr<const carving::VersionState> state)
    : MeshLookup(&state->original->index.tree(), state->original->index.epsilon()),
      state_(std::move(state)) {
  show(state_->view());
}

MeshVersion::~MeshVersion() = default;

std::span<const PolygonId> MeshVersion::replaced() const { return state_->replaced; }
IdRange<PolygonId> MeshVersion::pieces(PolygonId original) const {
  return state_->pieces(original);
}
PolygonId MeshVersion::origin(PolygonId polygon) const { return state_->lineages[polygon].origin; }
IslandId MeshVersion::island(PolygonId polygon) const { return state_->lineages[polygon].island; }
std::uint32_t MeshVersion::island_limit() const { return state_->islands.limit(); }
const std::vector<std::string>& MeshVersion::warnings() const { return state_->warnings; }

std::vector<Edit> MeshVersion::edits() const {
  std::vector<Edit> edits;
  for (const carving::Entry* entry : state_->entries_in_order()) {
    if (!entry->baked) edits.push_back(entry->edit);
  }
  return edits;
}

}  // namespace navkiln
