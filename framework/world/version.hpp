#pragma once

#include <memory>
#include <navkiln/world_edit.hpp>
#include <optional>
#include <span>
#include <vector>

#include "area_costs.hpp"
#include "link_index.hpp"
#include "milestones.hpp"
#include "shared_map.hpp"
#include "shared_state.hpp"

namespace navkiln {

// One whole state of a world. An edit makes only the mesh; queries work out the rest as they need
// it, once.
class Version {
 public:
  // The original.
  explicit Version(const SharedState& shared_state);
  Version(const std::shared_ptr<const Version>& earlier, std::span<const WorldEdit> edits,
          const EditOptions& options, const TileSwap* swap = nullptr);

  // The same version, with the tiles of a stream in memory, if any are given.
  Version(const Version& same, const TileSwap* swap);

  // Only before it is shared.
  void set_stream(streaming::StreamState state);
  void set_warnings(std::vector<std::string> warnings) { warnings_ = std::move(warnings); }

  // Null unless it is a version of a streamed world, and no window on one.
  [[nodiscard]] const streaming::StreamState* stream() const {
    return stream_ ? &*stream_ : nullptr;
  }

  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] const MeshVersion& mesh() const { return *mesh_; }
  [[nodiscard]] bool is_original() const { return mesh_ == shared_state_.editor.original(); }

  // About the edits that made it.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<TileKey>& rebaked_tiles() const { return rebaked_tiles_; }

  [[nodiscard]] std::vector<WorldEdit> edits() const;

  [[nodiscard]] const CostTable& cost_table() const;

  [[nodiscard]] const LinkIndex& links() const { return *links_; }

  // If the planner has yet to be prepared, it loads from `saved`, unless that is empty.
  [[nodiscard]] const Plan& plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                                 const PrepareOptions& options = {}) const;
  [[nodiscard]] const Plan& plan(const PlannerChoice& choice) const;
  [[nodiscard]] bool has_plan(const PlannerChoice& choice) const;

 private:
  struct Given {
    WorldEdit edit;
    std::size_t weight = 0;  // towards a milestone
  };

  [[nodiscard]] bool can_follow(const PlannerChoice& choice) const;
  void remember(const WorldEdit& edit, const Edit& on_mesh);
  [[nodiscard]] const FallibleLazy<Plan>& attempt_of(const PlannerChoice& choice) const;
  [[nodiscard]] Plan plan_for_original(const PlannerChoice& choice,
                                       const std::filesystem::path& saved,
                                       const PrepareOptions& options) const;
  [[nodiscard]] Plan plan_for_edits(const PlannerChoice& choice, const std::filesystem::path& saved,
                                    const PrepareOptions& options) const;

  const SharedState& shared_state_;
  std::uint64_t number_ = 0;
  std::shared_ptr<const MeshVersion> mesh_;
  carving::SharedMap<std::string, Given> given_;  // the shapes in force
  GeometryEdits geometry_;
  std::vector<TileKey> rebaked_tiles_;
  Milestones milestones_;
  bool is_milestone_ = false;
  std::shared_ptr<const Version> last_milestone_;  // unless it is one itself
  std::vector<std::string> warnings_;
  Lazy<CostTable> cost_table_;
  std::optional<LinkIndex> links_;
  std::optional<streaming::StreamState> stream_;
  decltype(&Version::plan_for_original) make_plan_;  // so that the original links no code for edits
  FallibleLazy<Plan> plan_;
  ByName<FallibleLazy<Plan>> other_plans_;
};

}  // namespace navkiln
