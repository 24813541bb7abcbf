#include "terrain.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>
#include <tuple>

namespace navkiln::astar {
namespace {

// Times the cheapest. The landmarks' error grows with the dearest ground that their waves cross.
constexpr double widest_spread = 8;

// Distances are floats. A rate or a link's cost that is measured as less is still a lower bound,
// and a search scales rates to its own.
constexpr double extreme_rate = 1e15;

// No link is measured as longer than this.
double twice_across(const NavMesh& mesh) {
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  return 2 * distance(bounds.low, bounds.high);
}

auto ends_of(Vec3 from, Vec3 to) { return std::tuple(from.x, from.z, from.y, to.x, to.z, to.y); }
auto ends_of(const Terrain::Hop& hop) { return ends_of(hop.from.position, hop.to.position); }

}  // namespace

// A query may lift a ban, so a banned type counts as the dearest of the others.
std::vector<double> measuring_rates(const MeshView& mesh, const AreaCosts* costs) {
  std::vector<double> rates(mesh.area_names.size(), 1);
  if (costs == nullptr) return rates;
  double dearest = costs->cheapest;
  for (const double rate : costs->of_area) {
    if (!costs->uniform && rate < infinity) dearest = std::max(dearest, rate);
  }
  dearest = std::min(dearest, widest_spread * costs->cheapest);
  std::ranges::transform(costs->of_area, rates.begin(), [&](double rate) {
    return std::clamp(std::min(rate, dearest), 1 / extreme_rate, extreme_rate);
  });
  return rates;
}

Terrain::Terrain(const MeshQueries& version)
    : version_(version), mesh_(version.mesh()), rates_(measuring_rates(mesh_, nullptr)) {}

Terrain::Terrain(const MeshQueries& version, const AreaCosts* costs)
    : version_(version), mesh_(version.mesh()), rates_(measuring_rates(mesh_, costs)) {
  highest_rate_ = std::ranges::max(rates_);
  if (!mesh_.passages.empty()) add_hops();
}

void Terrain::add_hops() {
  const double highest_cost = highest_rate_ * twice_across(*mesh_.original);
  for (const PassageId id : mesh_.passages.ids()) {
    const Passage& passage = mesh_.passages[id];
    if (passage.link == nullptr) continue;
    const double cost = std::min(passage.length * rate_of(passage.area), highest_cost);
    hops_.add({passage.from, passage.to, cost});
    hops_.add({passage.to, passage.from, cost});
  }
  if (hops_.empty()) return;

  const auto identity = [](const Hop& hop) {
    return std::tuple(hop.from.polygon, hop.to.polygon, ends_of(hop));
  };
  std::ranges::stable_sort(hops_, {},
                           [&](const Hop& hop) { return std::pair(identity(hop), hop.cost); });
  hops_.erase(std::ranges::unique(hops_, {}, identity).begin(), hops_.end());
  hops_from_.resize(mesh_.polygons.size());
  for (const HopId id : hops_.ids()) {
    Hop& hop = hops_[id];
    const auto back = std::ranges::lower_bound(hops_, identity({hop.to, hop.from}), {}, identity);
    hop.back = HopId(back - hops_.begin());
    IdRange<HopId>& range = hops_from_[hop.from.polygon];
    range = {range.empty() ? id : range.first, id + 1};
    by_ends_.push_back(id);
  }
  std::ranges::stable_sort(by_ends_, {}, [&](HopId id) { return ends_of(hops_[id]); });
}

HopId Terrain::find_hop(Vec3 from, Vec3 to) const {
  const auto ends = ends_of(from, to);
  const auto found =
      std::ranges::lower_bound(by_ends_, ends, {}, [&](HopId id) { return ends_of(hops_[id]); });
  return found != by_ends_.end() && ends_of(hops_[*found]) == ends ? *found : HopId();
}

}  // namespace navkiln::astar
