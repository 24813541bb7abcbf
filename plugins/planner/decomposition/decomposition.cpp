#include <navkiln/stages/planner.hpp>
#include <stdexcept>

#include "door_search.hpp"
#include "ground.hpp"

namespace navkiln {
namespace {

using decomposition::CellMap;
using decomposition::DoorId;
using decomposition::DoorSearch;
using decomposition::EditedMap;
using decomposition::Ground;

class CellSearcher final : public Searcher {
 public:
  explicit CellSearcher(const EditedMap& unedited) : unedited_(unedited) {}

  void search(const SearchRequest& request, Route& route, Context& /*context*/) override {
    const auto& map =
        request.update == nullptr ? unedited_ : static_cast<const EditedMap&>(*request.update);
    const DoorSearch::Way& way = search_.find(map, request, route);
    if (way.length == infinity || route.over_budget) return;
    MeshPoint here = request.from;
    for (const DoorId door : way.doors) {
      const MeshPoint next = Ground(request.queries).after_edits(map.middle_of(door));
      walk(request.queries, here, next, route.corridor);
      here = next;
    }
    walk(request.queries, here, request.to, route.corridor);
    route.graph_cost = way.length;
    route.found = true;
  }

 private:
  // Extends the corridor across one cell. Stepping straight back through a portal undoes it.
  void walk(const MeshQueries& queries, const MeshPoint& from, const MeshPoint& to,
            Corridor& corridor) {
    crossed_.clear();
    if (!Ground(queries).walk(from, to, &crossed_)) throw std::logic_error("a cell is not convex");
    for (const CornerId portal : crossed_) {
      if (!corridor.empty() && corridor.back() == queries.mesh().corners[portal].twin) {
        corridor.pop_back();
      } else {
        corridor.push_back(portal);
      }
    }
  }

  const EditedMap& unedited_;
  DoorSearch search_;
  Corridor crossed_;
};

class PreparedCells final : public PreparedPlanner {
 public:
  PreparedCells(const MeshQueries& queries, ratio_split::SplitRules rules, Context& context)
      : rules_(rules), map_(queries, rules, context), unedited_(map_, queries, rules) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<CellSearcher>(unedited_);
  }

  std::unique_ptr<PlannerUpdate> update(const UpdateRequest& request,
                                        Context& context) const override {
    auto edited = std::make_unique<EditedMap>(map_, request.queries, rules_);
    context.count("replaced_cells", static_cast<std::int64_t>(edited->replaced_cells()));
    request.declare_memory(edited->bytes());
    return edited;
  }

 private:
  ratio_split::SplitRules rules_;
  CellMap map_;
  EditedMap unedited_;
};

class Decomposition final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "decomposition",
            .summary = "Cuts the mesh's boundary into convex cells, and runs Dijkstra over those",
            .citation = "Miles, Crowds in a Polygon Soup: Next-Gen Path Planning, 2006",
            .capabilities = {Capability::follows_edits},
            .parameters = {ratio_split::SplitRules::threshold_parameter()}};
  }

  explicit Decomposition(const Parameters& parameters)
      : threshold_(parameters.number("threshold")) {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    // Above the rounding of a straight wall's corners, and well within what a walk forgives.
    const double slack = request.queries.epsilon() / 8;
    return std::make_unique<PreparedCells>(request.queries,
                                           ratio_split::SplitRules{threshold_, slack}, context);
  }

 private:
  double threshold_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Decomposition)
