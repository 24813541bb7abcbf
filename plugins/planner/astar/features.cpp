#include "features.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace navkiln::astar {
namespace {

// Each search looks at every listed feature.
constexpr std::size_t most_patches = 16;
constexpr std::size_t most_passages = 32;

constexpr std::size_t most_patch_polygons = 8192;  // each update measures them

struct Cluster {
  Bounds box;
  std::vector<PolygonId> polygons;
};

// Groups the polygons whose boxes touch. Nothing if that makes far too many groups.
std::optional<std::vector<Cluster>> clusters_of(const MeshView& mesh,
                                                std::span<const PolygonId> polygons) {
  std::vector<Cluster> clusters;
  for (const PolygonId polygon : polygons) {
    Cluster joined{.polygons = {polygon}};
    for (const CornerId edge : mesh.polygons[polygon].corners) joined.box.add(mesh.start(edge));
    const auto touching = std::ranges::stable_partition(
        clusters, [&](const Cluster& other) { return !other.box.touches(joined.box); });
    for (Cluster& other : touching) {
      joined.box.add(other.box);
      if (joined.polygons.size() < other.polygons.size()) joined.polygons.swap(other.polygons);
      joined.polygons.insert(joined.polygons.end(), other.polygons.begin(), other.polygons.end());
    }
    clusters.erase(touching.begin(), touching.end());
    clusters.push_back(std::move(joined));
    if (clusters.size() > 8 * most_patches) return std::nullopt;
  }
  return clusters;
}

std::optional<Area> ground_beside(const MeshQueries& version, const Passage& passage) {
  const MeshView& mesh = version.mesh();
  const Area area = mesh.polygons[passage.from.polygon].area;
  AreaCosts only_that{.of_area = std::vector<double>(mesh.area_names.size(), infinity)};
  only_that.of_area[static_cast<std::size_t>(area)] = 1;
  if (!version.walk_straight(passage.from, passage.to, only_that, nullptr)) return std::nullopt;
  return area;
}

}  // namespace

Features::Features(const MeshQueries& version, const AreaCosts* usual_costs, const Guide& guide)
    : guide_(guide),
      places_(version, guide.terrain),
      new_ground_(version, guide, places_),
      measured_rates_(guide.common_rates) {
  if (new_ground_.outgrows_guide()) {
    all_links_ = kit::LinkRates(version.mesh());
    return;
  }
  sort_ground(version, measuring_rates(version.mesh(), usual_costs));
  sort_links(version);
  for (const Spot& patch : new_ground_.open_patches()) {
    listed_.push_back({.from = patch, .to = patch, .is_new_ground = true});
  }
}

Features::Background Features::background(const AreaCosts& costs, PolygonId start) const {
  if (new_ground_.outgrows_guide() || new_ground_.is_shut_in(start)) {
    const double link_rate = all_links_.least(costs);
    return {.straight_rate = std::min(costs.cheapest, link_rate),
            .landmark_scale = 0,
            .is_plain = link_rate == infinity && costs.uniform};
  }
  Background background;
  double dearest = 0;
  for (std::size_t area = 0; area < measured_rates_.size(); ++area) {
    if (measured_rates_[area] == 0 || costs.of_area[area] == infinity) continue;
    const double rate = costs.of_area[area];
    dearest = std::max(dearest, rate);
    background.straight_rate = std::min(background.straight_rate, rate);
    background.landmark_scale = std::min(background.landmark_scale, rate / measured_rates_[area]);
  }
  // If it is all banned, a way keeps to the features, and any rates hold.
  if (dearest == 0) background = {.straight_rate = costs.cheapest, .landmark_scale = 0};
  const double link_rate = by_straight_line_.least(costs);
  return {.straight_rate = std::min(background.straight_rate, link_rate),
          .landmark_scale = std::min(background.landmark_scale, by_landmarks_.least(costs)),
          .is_plain = link_rate == infinity && dearest <= background.straight_rate};
}

// The cheapest ground would lower the bounds most, so it is listed first.
void Features::sort_ground(const MeshQueries& version, const std::vector<double>& usual_rates) {
  measured_rates_.resize(usual_rates.size());
  std::vector<std::vector<PolygonId>> odd = odd_polygons_by_area(version, usual_rates);
  std::vector<std::size_t> areas(odd.size());
  std::iota(areas.begin(), areas.end(), 0);
  std::ranges::stable_sort(areas, {}, [&](std::size_t area) { return usual_rates[area]; });
  for (const std::size_t area : areas) {
    list_some_as_patches(version, usual_rates[area], odd[area]);
    for (const PolygonId polygon : odd[area]) {
      measured_rates_[area] = std::max(measured_rates_[area], places_.rate_under(polygon));
    }
  }
}

// Those that the background does not cover yet: it lacks their area type, or the landmarks took
// them for dearer than its other polygons.
std::vector<std::vector<PolygonId>> Features::odd_polygons_by_area(
    const MeshQueries& version, const std::vector<double>& usual_rates) {
  const MeshView& mesh = version.mesh();
  std::vector<std::vector<PolygonId>> odd(usual_rates.size());
  const auto consider = [&](PolygonId polygon, PolygonId original) {
    const double measured = places_.is_shared(original) ? guide_.terrain.rate_in(original)
                                                        : places_.rate_under(polygon);
    const auto area = static_cast<std::size_t>(mesh.polygons[polygon].area);
    if (measured > measured_rates_[area]) odd[area].push_back(polygon);
    differ_from_guide_ = differ_from_guide_ || measured != usual_rates[area];
  };
  for (const PolygonId polygon : guide_.odd_polygons) {
    if (!mesh.is_gap(polygon)) consider(polygon, polygon);
  }
  for (const PolygonId original : version.replaced()) {
    if (!mesh.original->polygons.holds(original)) continue;  // `NewGround` sees to those
    for (const PolygonId piece : version.pieces(original)) consider(piece, original);
  }
  return odd;
}

// A rare area type is all patches. Of a common one, they are where the ground has become cheaper,
// as under a mark that has gone. It leaves in `odd` those that must join the background.
void Features::list_some_as_patches(const MeshQueries& version, double usual_rate,
                                    std::vector<PolygonId>& odd) {
  const bool is_rare = odd.size() <= most_rare_polygons(*version.mesh().original);
  if (is_rare && list_patches(version, odd)) {
    odd.clear();
    return;
  }
  const auto cheapened = std::ranges::stable_partition(
      odd, [&](PolygonId polygon) { return places_.rate_under(polygon) <= usual_rate; });
  if (list_patches(version, cheapened)) odd.erase(cheapened.begin(), cheapened.end());
}

// They are of one area type. False if there is no room for them all.
bool Features::list_patches(const MeshQueries& version, std::span<const PolygonId> polygons) {
  if (polygons.size() > most_patch_polygons) return false;
  const MeshView& mesh = version.mesh();
  const auto clusters = clusters_of(mesh, polygons);
  if (!clusters || listed_.size() + clusters->size() > most_patches) return false;
  for (const auto& [box, members] : *clusters) {
    Feature patch{.area = mesh.polygons[members.front()].area};
    patch.from.range = spot_at({mesh.centre(members.front()), members.front()}).range;
    for (const PolygonId polygon : members) {
      patch.measured = std::max(patch.measured, places_.rate_under(polygon));
      for (const CornerId corner : mesh.polygons[polygon].corners) {
        patch.from.range.include(spot_at({mesh.start(corner), polygon}).range);
      }
      patch.from.range.include(spot_at({mesh.centre(polygon), polygon}).range);
    }
    patch.from.centre = lerp(box.low, box.high, 0.5);
    patch.from.radius = ground_distance(box.low, box.high) / 2;
    patch.to = patch.from;
    listed_.push_back(patch);
  }
  return true;
}

// Those that would lower the bounds most are listed first: the links that the landmarks do not
// know, and then those that beat the straight line. Each kind is listed whole, or not at all.
void Features::sort_links(const MeshQueries& version) {
  const MeshView& mesh = version.mesh();
  const Terrain& terrain = guide_.terrain;
  std::array<std::vector<std::pair<const Passage*, HopId>>, 3> kinds;
  auto& [unknown, quick, others] = kinds;
  for (const PassageId id : mesh.passages.ids()) {
    const Passage& passage = mesh.passages[id];
    if (passage.link == nullptr) continue;
    all_links_.add(passage);
    if (new_ground_.includes(passage)) continue;
    const MeshPoint& from = passage.from;
    const HopId hop = hop_of(passage);
    const bool is_quick = passage.length < ground_distance(from.position, passage.to.position);
    (!hop.valid() ? unknown : is_quick ? quick : others).emplace_back(&passage, hop);
    if (!hop.valid()) new_link_ranks_.push_back(rank_of(from));
  }
  std::ranges::sort(new_link_ranks_);
  differ_from_guide_ = differ_from_guide_ || !unknown.empty();

  std::size_t room = most_passages;
  for (const auto& kind : kinds) {
    const bool fits = kind.size() <= room;
    room -= fits ? kind.size() : 0;
    for (const auto& [passage, hop] : kind) {
      if (fits) {
        listed_.push_back(feature_of(*passage));
        listed_.back().ground_beside = ground_beside(version, *passage);
        if (hop.valid()) listed_.back().measured = terrain.hops()[hop].cost;
      } else {
        by_straight_line_.add(*passage);
        by_landmarks_.add(*passage,
                          hop.valid() ? terrain.hops()[hop].cost : feature_of(*passage).measured);
      }
    }
  }
}

// None if the landmarks were measured without it, or no longer hold at one of its ends.
HopId Features::hop_of(const Passage& passage) const {
  const bool meets_patch =
      new_ground_.is_in_patch(passage.from.polygon) || new_ground_.is_in_patch(passage.to.polygon);
  return meets_patch ? HopId()
                     : guide_.terrain.find_hop(passage.from.position, passage.to.position);
}

Feature Features::feature_of(const Passage& passage) const {
  Feature link{.from = spot_at(passage.from),
               .to = spot_at(passage.to),
               .area = passage.area,
               .is_link = true,
               .length = passage.length};
  link.measured = Landmarks::reach(link.from.range, link.to.range);
  return link;
}

Spot Features::spot_at(const MeshPoint& point) const {
  Spot spot{.centre = point.position};
  if (guide_.landmarks) spot.range = new_ground_.range_of(point);
  return spot;
}

}  // namespace navkiln::astar
