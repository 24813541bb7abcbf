#include "labels.hpp"

#include <algorithm>
#include <functional>

namespace navkiln::hub_labels {

Labels::Labels(const Views& views)
    : views_(views),
      labels_(views.taut_tests.size()),
      arrivals_(views.taut_tests.size()),
      root_to_hub_(views.taut_tests.size(), infinity) {}

// The steps are laid out so that the one with most behind it follows its `next` directly. A way
// then lies in a few runs of memory, not in as many places as it has steps.
void Labels::add_hub(PivotId hub, MemoryBudget& budget) {
  const Tree& tree = uncovered_from(hub);
  budget.spend(tree.size() * (sizeof(Step) + sizeof(Label)));
  Table<StepId, std::uint32_t> sizes(tree.size(), 1);
  Table<StepId, StepId> heaviest(tree.size());
  for (StepId id(tree.size() - 1); id.value > 0; --id.value) {
    StepId& rival = heaviest[tree[id].next];
    if (!rival.valid() || sizes[rival] < sizes[id]) rival = id;
    sizes[tree[id].next] += sizes[id];
  }

  Table<StepId, StepId> places(tree.size());
  for (const StepId head : tree.ids()) {
    for (StepId id = head; id.valid() && !places[id].valid(); id = heaviest[id]) {
      Step step = tree[id];
      if (step.next.valid()) step.next = places[step.next];
      places[id] = steps_.add(step);
      labels_[step.pivot].push_back({step.length, hub, places[id]});
    }
  }
}

// Dijkstra's search, along taut ways only.
const Tree& Labels::uncovered_from(PivotId root) {
  for (const Label& label : labels_[root]) root_to_hub_[label.hub] = label.length;
  tree_.clear();
  arrivals_[root] = {.length = 0};
  reached_.assign(1, root);
  open_.assign(1, {0, root});
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const auto [length, pivot] = open_.back();
    open_.pop_back();
    if (length > arrivals_[pivot].length || is_covered(pivot, length)) continue;
    go_on_from(tree_.add({length, pivot, arrivals_[pivot].from}));
  }
  for (const PivotId pivot : reached_) arrivals_[pivot] = {};
  for (const Label& label : labels_[root]) root_to_hub_[label.hub] = infinity;
  return tree_;
}

bool Labels::is_covered(PivotId pivot, double length) const {
  const double as_short = length * (1 + 1e-13);
  return std::any_of(labels_[pivot].rbegin(), labels_[pivot].rend(), [&](const Label& label) {
    return root_to_hub_[label.hub] + label.length <= as_short;
  });
}

void Labels::go_on_from(StepId step) {
  const PivotId pivot = tree_[step].pivot;
  const TautTest taut_test = views_.taut_tests[pivot];
  const Arrival here = arrivals_[pivot];
  for (const Line& line : views_.lines[pivot]) {
    const double length = here.length + line.length;
    Arrival& there = arrivals_[line.to];
    if (!taut_test.holds_taut(here.direction, line.direction) || !(length < there.length)) continue;
    if (there.length == infinity) reached_.push_back(line.to);
    there = {length, step, line.direction};
    open_.emplace_back(length, line.to);
    std::push_heap(open_.begin(), open_.end(), std::greater());
  }
}

}  // namespace navkiln::hub_labels
