#include "beam_search.hpp"

namespace navkiln::polyanya {
namespace {

class PreparedPolyanya final : public PreparedPlanner {
 public:
  explicit PreparedPolyanya(Survey survey) : survey_(std::move(survey)) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<BeamSearch>(survey_);
  }

 private:
  Survey survey_;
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
    Survey survey{kit::Pivots(request.queries), kit::DeadEnds(request.mesh)};
    if (uses_landmarks_ && Landmarks::are_worthwhile(request.queries, survey.pivots, context)) {
      survey.landmarks.emplace(request.queries, survey.pivots, context);
    }
    return std::make_unique<PreparedPolyanya>(std::move(survey));
  }

 private:
  bool uses_landmarks_;
};

}  // namespace
}  // namespace navkiln::polyanya

NAVKILN_PLUGIN(navkiln::polyanya::Polyanya)
