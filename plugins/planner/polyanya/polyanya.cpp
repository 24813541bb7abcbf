#include "beam_search.hpp"

namespace navkiln::polyanya {
namespace {

class PreparedPolyanya final : public PreparedPlanner {
 public:
  explicit PreparedPolyanya(Precomputed precomputed) : precomputed_(std::move(precomputed)) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<BeamSearch>(precomputed_);
  }

 private:
  Precomputed precomputed_;
};

class Polyanya final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "polyanya",
            .summary = "The truly shortest path, by a search over intervals of portals",
            .citation =
                "Cui, Harabor and Grastien, Compromise-free Pathfinding on a Navigation "
                "Mesh, 2017",
            .capabilities = {Capability::follows_edits, Capability::exact_paths},
            .parameters = {{.name = "heuristic",
                            .default_value = std::string("landmarks"),
                            .choices = {"landmarks", "euclidean"},
                            .help = "Landmarks know of walls, and make long searches faster. The "
                                    "straight line needs next to no preparation"}}};
  }

  explicit Polyanya(const Parameters& parameters)
      : uses_landmarks_(parameters.text("heuristic") == "landmarks") {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    Precomputed precomputed{Pivots(request.queries), DeadEnds(request.queries.mesh())};
    if (uses_landmarks_ &&
        Landmarks::are_worthwhile(request.queries, precomputed.pivots, context)) {
      precomputed.landmarks.emplace(request.queries, precomputed.pivots, context);
    }
    return std::make_unique<PreparedPolyanya>(std::move(precomputed));
  }

 private:
  bool uses_landmarks_;
};

}  // namespace
}  // namespace navkiln::polyanya

NAVKILN_PLUGIN(navkiln::polyanya::Polyanya)
