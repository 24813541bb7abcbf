#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "mesh_edits.hpp"
#include "names.hpp"
#include "timeline.hpp"

namespace navkiln {

// The steps of opening a world. Each constructor of `World` takes only those that it needs, so a
// game that edits or streams nothing links none of that.
class WorldOpening {
 public:
  WorldOpening(const MeshSet& meshes, const Config& config, const std::string& agent,
               const Names& areas_of_edits = {});

  [[nodiscard]] SharedState& shared_state() const { return *shared_state_; }

  // With the original, unless another version is given.
  WorldOpening& begin(std::shared_ptr<const Version> first = nullptr);

  WorldOpening& edit(std::span<const WorldEdit> edits) {
    if (!edits.empty()) add_new(shared_state_->warnings, timeline_->apply(edits)->warnings());
    return *this;
  }

  // Prepares the planner, or loads it from `prepared`.
  std::shared_ptr<Timeline> finish(const std::filesystem::path& prepared = {});

 private:
  std::shared_ptr<SharedState> shared_state_;
  std::shared_ptr<Timeline> timeline_;
};

}  // namespace navkiln
