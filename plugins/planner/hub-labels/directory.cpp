#include "directory.hpp"

#include <algorithm>
#include <cmath>

namespace navkiln::hub_labels {
namespace {

// A via, with a lower bound on the length of its ways to the hub.
struct Candidate {
  PivotId hub;
  Via via;
  double least = 0;
};

// How a pivot sees a polygon through a window.
struct Reach {
  double nearest = infinity;
  double farthest = 0;  // infinity unless all of the polygon is in view
};

class PageWriter {
 public:
  PageWriter(const MeshQueries& queries, const Views& views, Labels& labels)
      : mesh_(queries.mesh()),
        epsilon_(queries.epsilon()),
        views_(views),
        labels_(labels),
        enough_(views.taut_tests.size(), infinity),
        counts_(views.taut_tests.size()) {
    for (const Step& step : labels.steps()) {
      const PivotId next = step.next.valid() ? labels.steps()[step.next].pivot : step.pivot;
      const Vec2 offset = views.taut_tests[step.pivot].place - views.taut_tests[next].place;
      directions_.add(step.next.valid() ? normalized(offset) : Vec2{});
    }
  }

  Page write(PolygonId polygon, std::vector<Window> windows) {
    candidates_.clear();
    for (std::uint32_t i = 0; i < windows.size(); ++i) collect_offers(polygon, windows[i], i);
    std::erase_if(candidates_, [&](const Candidate& candidate) {
      return candidate.least > enough_[candidate.hub];
    });
    for (const PivotId hub : bounded_) enough_[hub] = infinity;
    bounded_.clear();
    Page page = grouped_by_hub();
    page.windows = std::move(windows);
    return page;
  }

 private:
  [[nodiscard]] Reach reach_of(PolygonId polygon, const Window& window) const {
    const Vec2 eye = views_.taut_tests[window.pivot].place;
    Reach reach;
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      const Vec3 nearest =
          nearest_on_segment({eye.x, 0, eye.z}, mesh_.start(edge), mesh_.end(edge));
      reach.nearest = std::min(reach.nearest, norm(kit::on_ground(nearest) - eye));
      const Vec2 corner = kit::on_ground(mesh_.start(edge)) - eye;
      reach.farthest =
          window.cone.holds(corner, 0) ? std::max(reach.farthest, norm(corner)) : infinity;
    }
    return {std::max(0.0, reach.nearest - epsilon_), reach.farthest + epsilon_};
  }

  // A label is of use if its way stays taut on going through the window. One that serves the whole
  // polygon rules out those that are longer everywhere.
  void collect_offers(PolygonId polygon, const Window& window, std::uint32_t index) {
    const Reach reach = reach_of(polygon, window);
    const TautTest taut_test = views_.taut_tests[window.pivot];
    const Vec2 right = normalized(window.cone.right);
    const Vec2 left = normalized(window.cone.left);
    for (const Label& label : labels_.of(window.pivot)) {
      const Vec2 arriving = directions_[label.step];
      if (!taut_test.holds_taut(arriving, right) && !taut_test.holds_taut(arriving, left)) continue;
      candidates_.push_back({label.hub, {label.step, index}, label.length + reach.nearest});
      double& enough = enough_[label.hub];
      if (label.length + reach.farthest >= enough) continue;
      if (enough == infinity) bounded_.push_back(label.hub);
      enough = label.length + reach.farthest;
    }
  }

  // A counting sort.
  Page grouped_by_hub() {
    hubs_.clear();
    for (const Candidate& candidate : candidates_) {
      if (counts_[candidate.hub]++ == 0) hubs_.push_back(candidate.hub);
    }
    Page page;
    page.listings.reserve(hubs_.size());
    page.first_via.reserve(hubs_.size() + 1);
    std::uint32_t end = 0;
    for (const PivotId hub : hubs_) {
      end += std::exchange(counts_[hub], page.listings.size());
      page.listings.push_back({hub, std::numeric_limits<float>::max()});
      page.first_via.push_back(end);
    }
    page.first_via.push_back(end);
    page.vias.resize(end);
    for (const Candidate& candidate : candidates_) {
      const std::uint32_t listing = counts_[candidate.hub];
      page.vias[--page.first_via[listing]] = candidate.via;
      float& least = page.listings[listing].least;
      least = std::min(least, float_below(candidate.least));
    }
    for (const PivotId hub : hubs_) counts_[hub] = 0;
    return page;
  }

  const MeshView& mesh_;
  double epsilon_;
  const Views& views_;
  const Labels& labels_;
  Table<StepId, Vec2> directions_;
  std::vector<Candidate> candidates_;
  Table<PivotId, double> enough_;  // to get to that hub from anywhere in the polygon
  std::vector<PivotId> bounded_;
  Table<PivotId, std::uint32_t> counts_;
  std::vector<PivotId> hubs_;
};

}  // namespace

Directory compile_directory(const MeshQueries& queries, MemoryBudget budget) {
  const polyanya::Pivots pivots(queries);
  Views views = find_views(queries, pivots, budget);
  Labels labels(views);
  add_all_hubs(labels, pivots.all.size(), budget);

  Directory directory;
  for (const polyanya::Pivot& pivot : pivots.all) directory.pivots.add(pivot.point(queries.mesh()));
  PageWriter writer(queries, views, labels);
  for (const PolygonId polygon : views.windows.ids()) {
    const Page& page =
        directory.pages.emplace_back(writer.write(polygon, std::move(views.windows[polygon])));
    budget.spend(page.listings.size() * (sizeof(Listing) + sizeof(std::uint32_t)) +
                 page.vias.size() * sizeof(Via));
  }
  directory.steps = std::move(labels.steps());
  return directory;
}

std::size_t bytes_of(const Directory& directory) {
  const auto bytes_in = [](const auto&... tables) {
    return (std::span(tables.data(), tables.size()).size_bytes() + ...);
  };
  std::size_t bytes = bytes_in(directory.pivots, directory.steps, directory.pages);
  for (const Page& page : directory.pages) {
    bytes += bytes_in(page.listings, page.first_via, page.vias, page.windows);
  }
  return bytes;
}

}  // namespace navkiln::hub_labels
