#include "connections.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <map>
#include <numeric>
#include <set>

namespace navkiln {
namespace {

// A mesh's islands, in zones within which one gets everywhere and back.
class Zones {
 public:
  explicit Zones(const MeshIndex& index)
      : index_(index), of_island_(index.mesh().original->island_count) {
    const auto& passages = index.mesh().passages;
    boost::adjacency_list<> graph(of_island_.size());
    for (const PassageId id : passages.ids()) {
      add_edge(index.island(passages[id].from.polygon).value,
               index.island(passages[id].to.polygon).value, graph);
    }
    onward_.resize(boost::strong_components(graph, of_island_.data()));
    for (const PassageId id : passages.ids()) {
      const std::size_t from = of(passages[id].from.polygon);
      const std::size_t to = of(passages[id].to.polygon);
      if (from != to) onward_[from].insert(to);
    }
  }

  [[nodiscard]] std::size_t of(PolygonId polygon) const {
    return of_island_[index_.island(polygon).value];
  }
  [[nodiscard]] const std::set<std::size_t>& onward(std::size_t zone) const {
    return onward_[zone];
  }

  [[nodiscard]] bool leads(std::size_t from, std::size_t to) const {
    std::set<std::size_t> reached{from};
    for (std::vector open{from}; !open.empty() && !reached.contains(to);) {
      const std::size_t zone = open.back();
      open.pop_back();
      for (const std::size_t next : onward_[zone]) {
        if (reached.insert(next).second) open.push_back(next);
      }
    }
    return reached.contains(to);
  }

 private:
  const MeshIndex& index_;
  std::vector<std::size_t> of_island_;
  std::vector<std::set<std::size_t>> onward_;  // by one-way links
};

// The ground that is in one zone of each mesh.
struct Share {
  std::size_t zone = 0;  // in the mesh that may be parted
  double area = 0;
  std::vector<std::size_t> fragments;  // the largest first
};

}  // namespace

std::vector<Parting> find_partings(std::span<const Fragment> fragments, const MeshIndex& joined,
                                   PolygonId Fragment::* in_joined, const MeshIndex& parted,
                                   PolygonId Fragment::* in_parted) {
  const Zones joined_zones(joined);
  const Zones parted_zones(parted);
  std::map<std::size_t, std::map<std::size_t, Share>> shares;
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    const Fragment& fragment = fragments[i];
    if (!fragment.before.valid() || !fragment.after.valid()) continue;
    const std::size_t zone = parted_zones.of(fragment.*in_parted);
    Share& share = shares[joined_zones.of(fragment.*in_joined)][zone];
    share.zone = zone;
    share.area += fragment.area;
    share.fragments.push_back(i);
    if (fragment.area > fragments[share.fragments.front()].area) {
      std::swap(share.fragments.front(), share.fragments.back());
    }
  }

  const auto point_on = [&](const Share& share) {
    const Fragment& fragment = fragments[share.fragments.front()];
    Vec3 point = std::accumulate(fragment.ring.begin(), fragment.ring.end(), Vec3()) *
                 (1 / static_cast<double>(fragment.ring.size()));
    point.y = parted.height(fragment.*in_parted, point);
    return point;
  };
  std::vector<Parting> partings;
  const auto is_cut = [&](const Share& from, const Share& to) {
    if (parted_zones.leads(from.zone, to.zone)) return false;
    const Share& lesser = from.area < to.area ? from : to;
    partings.push_back({point_on(from), point_on(to), lesser.area, lesser.fragments});
    return true;
  };
  std::map<std::size_t, const Share*> largest;
  for (const auto& [zone, parts] : shares) {
    const auto area_of = [](const auto& part) { return part.second.area; };
    largest[zone] = &std::ranges::max_element(parts, {}, area_of)->second;
  }
  for (const auto& [zone, main] : largest) {
    for (const auto& [other, part] : shares[zone]) {
      if (!is_cut(*main, part)) is_cut(part, *main);
    }
    for (const std::size_t next : joined_zones.onward(zone)) {
      if (largest.contains(next)) is_cut(*main, *largest[next]);
    }
  }
  std::ranges::stable_sort(partings, std::greater(), &Parting::area);
  return partings;
}

}  // namespace navkiln
