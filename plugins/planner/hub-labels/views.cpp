#include "views.hpp"

#include <algorithm>

#include "planner/polyanya/sight.hpp"

namespace navkiln::hub_labels {
namespace {

TautTest post_of(const polyanya::Pivot& pivot, const MeshView& mesh) {
  return {kit::on_ground(mesh.start(pivot.corner)), pivot.is_slit() ? Vec2{} : pivot.inward()};
}

// Adds one pivot's view after another.
class Viewer {
 public:
  Viewer(const MeshQueries& queries, const polyanya::Pivots& pivots, Views& views)
      : mesh_(queries.mesh()), epsilon_(queries.epsilon()), pivots_(pivots), views_(views) {}

  // A line grazes the pivot if it lies between one wall and the other's continuation. That range is
  // widened a little, since along a straight wall it would be empty. Returns the bytes added.
  std::size_t look_from(PivotId id) {
    eye_ = id;
    bytes_ = 0;
    const polyanya::Pivot& pivot = pivots_.all[id];
    const polyanya::Sight sight(mesh_, epsilon_, views_.taut_tests[id].place, *this, memory_);
    if (pivot.is_slit()) {
      sight.look_round(pivot, std::nullopt, std::nullopt);
    } else {
      const auto continued = [](Vec2 wall, double angle) {
        return (wall + left_normal(wall) * angle) * -1;
      };
      sight.look_round(pivot, std::nullopt, continued(pivot.last_wall, 1e-5));
      sight.look_round(pivot, continued(pivot.first_wall, -1e-5), std::nullopt);
    }
    sight.cross_all();
    return bytes_;
  }

  // Rounding may show a pivot to one that it does not see itself, so a line is added at both ends.
  void see(const polyanya::Sighting& sighting) {
    const PivotId other = pivots_.at[sighting.corner];
    if (!other.valid() || !pivots_.all[other].is_grazed_by(sighting.heading, epsilon_)) return;
    const double length = norm(sighting.offset);
    if (length == 0) return;
    views_.lines[eye_].push_back({sighting.offset * (1 / length), length, other});
    views_.lines[other].push_back({sighting.offset * (-1 / length), length, eye_});
    bytes_ += 2 * sizeof(Line);
  }

  void light(PolygonId polygon, const kit::Cone& cone) {
    views_.windows[polygon].push_back({cone, eye_});
    bytes_ += sizeof(Window);
  }

 private:
  const MeshView& mesh_;
  double epsilon_;
  const polyanya::Pivots& pivots_;
  Views& views_;
  polyanya::SightMemory memory_;
  PivotId eye_;
  std::size_t bytes_ = 0;
};

void drop_repeats(std::vector<Line>& lines) {
  std::stable_sort(lines.begin(), lines.end(),
                   [](const Line& a, const Line& b) { return a.to < b.to; });
  const auto same = [](const Line& a, const Line& b) { return a.to == b.to; };
  lines.erase(std::unique(lines.begin(), lines.end(), same), lines.end());
  lines.shrink_to_fit();
}

}  // namespace

Views find_views(const MeshQueries& queries, const polyanya::Pivots& pivots, MemoryBudget& budget) {
  Views views;
  for (const polyanya::Pivot& pivot : pivots.all)
    views.taut_tests.add(post_of(pivot, queries.mesh()));
  views.lines.resize(pivots.all.size());
  views.windows.resize(queries.mesh().polygons.size());
  Viewer viewer(queries, pivots, views);
  for (const PivotId id : pivots.all.ids()) budget.spend(viewer.look_from(id));
  for (std::vector<Line>& lines : views.lines) drop_repeats(lines);
  for (std::vector<Window>& windows : views.windows) windows.shrink_to_fit();
  return views;
}

}  // namespace navkiln::hub_labels
