#pragma once

#include <span>
#include <utility>
#include <vector>

#include "views.hpp"

namespace navkiln::hub_labels {

using StepId = Id<struct StepTag>;

// A pivot on a taut way to a hub. The ways to one hub form a tree.
struct Step {
  double length = 0;  // from here to the hub
  PivotId pivot;
  StepId next;  // a lower number, or none at the hub
};

using Tree = Table<StepId, Step>;

struct Label {
  double length = 0;
  PivotId hub;
  StepId step;
};

// For any two pivots of a shortest path, some hub on an equally short way between them is among
// the labels of both (Akiba, Iwata and Yoshida, 2013). Hubs are added one by one, and each labels
// only the pivots to which no earlier hub gives the way.
class Labels {
 public:
  explicit Labels(const Views& views);

  void add_hub(PivotId hub, MemoryBudget& budget);

  // The ways from `root` that no hub covers yet. The result lasts until the next call.
  const Tree& uncovered_from(PivotId root);

  [[nodiscard]] std::span<const Label> of(PivotId pivot) const { return labels_[pivot]; }
  [[nodiscard]] Tree& steps() { return steps_; }

 private:
  struct Arrival {
    double length = infinity;
    StepId from;
    Vec2 direction;
  };

  [[nodiscard]] bool is_covered(PivotId pivot, double length) const;
  void go_on_from(StepId step);

  const Views& views_;
  Table<PivotId, std::vector<Label>> labels_;
  Tree steps_;  // of all hubs

  // For one search.
  Tree tree_;
  Table<PivotId, Arrival> arrivals_;
  Table<PivotId, double> root_to_hub_;
  std::vector<PivotId> reached_;
  std::vector<std::pair<double, PivotId>> open_;
};

// Makes every pivot a hub, and first those that most ways pass, which keeps the labels few.
void add_all_hubs(Labels& labels, std::size_t pivots, MemoryBudget& budget);

}  // namespace navkiln::hub_labels
