#pragma once

#include <memory>
#include <navkiln/world_edit.hpp>
#include <span>
#include <utility>
#include <vector>

#include "area_costs.hpp"
#include "shared_state.hpp"

namespace navkiln {

// One whole state of a world. An edit makes only the mesh; queries work out the rest as they need
// it, once.
class Version {
 public:
  using Departure = std::pair<IslandId, PassageId>;

  // The original.
  explicit Version(const SharedState& shared_state);
  Version(const Version& earlier, std::span<const WorldEdit> edits, std::uint64_t budget);

  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] const MeshVersion& mesh() const { return *mesh_; }
  [[nodiscard]] bool is_original() const { return mesh_ == shared_state_.editor.original(); }

  // About the edits that made it.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] std::vector<WorldEdit> edits() const;

  [[nodiscard]] const CostTable& cost_table() const;

  // The passages that start on an island.
  [[nodiscard]] std::span<const Departure> departures(IslandId island) const;

  // If the planner has yet to be prepared, it loads from `saved`, unless that is empty.
  [[nodiscard]] const Plan& plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                                 const PrepareOptions& options = {}) const;
  [[nodiscard]] const Plan& plan(const PlannerChoice& choice) const;
  [[nodiscard]] bool has_plan(const PlannerChoice& choice) const;

 private:
  using Given = std::vector<std::shared_ptr<const WorldEdit>>;

  [[nodiscard]] Given::const_iterator place_of(const std::string& name) const;
  void remember(const WorldEdit& edit);
  [[nodiscard]] const FallibleLazy<Plan>& attempt_of(const PlannerChoice& choice) const;
  [[nodiscard]] Plan make_plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                               const PrepareOptions& options) const;

  const SharedState& shared_state_;
  std::uint64_t number_ = 0;
  std::shared_ptr<const MeshVersion> mesh_;
  Given given_;  // the shapes in force, by name
  std::vector<std::string> warnings_;
  Lazy<CostTable> cost_table_;
  Lazy<std::vector<Departure>> departures_;
  FallibleLazy<Plan> plan_;
  ByName<FallibleLazy<Plan>> other_plans_;
};

}  // namespace navkiln
