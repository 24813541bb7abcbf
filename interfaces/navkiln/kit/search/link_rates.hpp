#pragma once

#include <algorithm>
#include <limits>
#include <navkiln/mesh_queries.hpp>
#include <vector>

namespace navkiln::kit {

// What some links cost at least, by area type, so that a search need not visit them to know.
class LinkRates {
 public:
  LinkRates() = default;
  explicit LinkRates(const MeshView& mesh) {
    for (const PassageId id : mesh.passages.ids()) {
      if (mesh.passages[id].link != nullptr) add(mesh.passages[id]);
    }
  }

  void add(const Passage& passage) {
    add(passage, ground_distance(passage.from.position, passage.to.position));
  }

  // `span` is how far it leads, by any measure.
  void add(const Passage& passage, double span) {
    const auto area = static_cast<std::size_t>(passage.area);
    if (lengths_.size() <= area) lengths_.resize(area + 1, infinity);
    lengths_[area] =
        std::min({lengths_[area], span > 0 ? passage.length / span : highest, highest});
  }

  // The least cost of a unit of span. It is infinite only if `costs` allow no link.
  [[nodiscard]] double least(const AreaCosts& costs) const {
    double least = infinity;
    for (std::size_t area = 0; area < lengths_.size(); ++area) {
      if (lengths_[area] == infinity || costs.of_area[area] == infinity) continue;
      least = std::min({least, lengths_[area] * costs.of_area[area], highest});
    }
    return least;
  }

 private:
  static constexpr double highest = std::numeric_limits<double>::max();

  std::vector<double> lengths_;  // for a unit of span
};

}  // namespace navkiln::kit
