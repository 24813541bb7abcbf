#pragma once

#include <filesystem>
#include <memory>
#include <navkiln/kit/pool.hpp>
#include <navkiln/queries.hpp>
#include <navkiln/stages/planner.hpp>
#include <optional>
#include <string>
#include <vector>

#include "loaded.hpp"
#include "memory_claim.hpp"
#include "mesh_index.hpp"
#include "mesh_version.hpp"
#include "per_thread.hpp"
#include "sharing.hpp"
#include "stage_context.hpp"

namespace navkiln {

// A planner, and all but the mesh that decides what it prepares.
struct PlannerSetup {
  Loaded<Planner> planner;
  std::string parameters;  // as TOML
  Snap link_snap;
  Costs costs;
  std::uint64_t seed = 0;
};

// A planner, prepared for an original mesh or for the flat copy of a version. Its searchers serve
// every version and instance that uses it.
class Preparation {
 public:
  // Each loads from `saved` instead of preparing, unless that is empty.
  Preparation(PlannerSetup setup, std::shared_ptr<const MeshVersion> original,
              const std::filesystem::path& saved, const PrepareOptions& options);
  Preparation(PlannerSetup setup, const MeshView& to_copy, const std::function<FlatCopy()>& copy,
              const std::filesystem::path& saved, const PrepareOptions& options);

  [[nodiscard]] const Loaded<Planner>& planner() const { return setup_.planner; }
  [[nodiscard]] const MeshLookup& queries() const { return *queries_; }
  [[nodiscard]] const std::optional<FlatCopy>& copy() const { return copy_; }
  [[nodiscard]] std::vector<std::string> warnings() const {
    return {report_.warnings.begin(), report_.warnings.end()};
  }
  [[nodiscard]] const Report& report() const { return report_; }

  // The calling thread's.
  [[nodiscard]] Searcher& searcher() const;

  // One for a search that outlasts a call.
  [[nodiscard]] kit::Pool<Searcher>::Loan borrow_searcher() const;

  // It sets the request's `declare_memory`.
  [[nodiscard]] std::unique_ptr<PlannerUpdate> update(UpdateRequest request, MemoryClaim& claim,
                                                      const PrepareOptions& options) const;
  void save(const std::filesystem::path& file) const;

 private:
  void prepare(const std::filesystem::path& saved, const PrepareOptions& options);
  [[nodiscard]] std::unique_ptr<Searcher> new_searcher() const;

  PlannerSetup setup_;
  std::size_t undeclared_bytes_;  // what it counts as, before the planner declares any
  MemoryClaim claim_;
  std::optional<FlatCopy> copy_;
  std::shared_ptr<const MeshLookup> queries_;
  std::unique_ptr<const PreparedPlanner> prepared_;
  Report report_;
  mutable PerThread<Searcher> searchers_;
  kit::Pool<Searcher> spare_searchers_;
};

// How one planner searches one version.
struct Plan {
  std::shared_ptr<const Preparation> preparation;
  const MeshLookup* queries = nullptr;           // the mesh as the planner sees it
  std::unique_ptr<MemoryClaim> claim;            // for the update
  std::shared_ptr<const MeshVersion> landscape;  // of a milestone
  std::unique_ptr<const PlannerUpdate> update;

  [[nodiscard]] MeshPoint for_planner(MeshPoint point) const {
    if (const auto& copy = preparation->copy()) point.polygon = copy->from_version[point.polygon];
    return point;
  }
  [[nodiscard]] MeshPoint from_planner(MeshPoint point) const {
    if (const auto& copy = preparation->copy()) point.polygon = copy->to_version[point.polygon];
    return point;
  }
};

// For a planner or smoother that has broken its stage's contract.
template <class StageType>
[[noreturn]] void blame(const Loaded<StageType>& plugin, const std::string& fault) {
  throw PluginError("the plugin " + plugin.label() + " " + fault,
                    std::string("`navkiln plugins ") + StageType::stage +
                        "` lists the others that could do its job");
}

}  // namespace navkiln
