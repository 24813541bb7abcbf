// Detour joins two portals on a border if they overlap by 0.02, and cross in height, or are within
// twice the climb at either end of that overlap.
#include "borders.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace navkiln::detour {
namespace {

constexpr double margin = least_overlap / 2;  // Detour's, across the border and at each end
constexpr double same_place = margin / 2;

// Of the agent's height. A higher step along a portal could not be told from a second storey.
constexpr double highest_step = 0.75;

}  // namespace

void Borders::add_portals(const PolygonRecord& polygon, const TileHeader& tile) {
  Face& face = mesh_.faces.back();
  for (std::size_t corner = 0; corner < polygon.corners; ++corner) {
    if (polygon.neighbours[corner] < other_tile) continue;
    const std::size_t side = polygon.neighbours[corner] - other_tile;
    if (side >= 8 || side % 2 != 0) {
      face.walls[corner] = true;
      continue;
    }
    const bool on_low_side = side < 4;
    const bool along_z = side % 4 == 0;
    const auto along = along_z ? &Vec3::z : &Vec3::x;
    const VertexId start = face.vertices[corner];
    const VertexId end = face.vertices[(corner + 1) % polygon.corners];
    Vec3 low = mesh_.vertices[start];
    Vec3 high = mesh_.vertices[end];
    std::vector<Stop> stops{{low.*along, start}, {high.*along, end}};
    if (high.*along < low.*along) std::swap(low, high);
    // The importer welds these, since walls that short and back to back would be a fault.
    if (high.*along - low.*along < least_overlap) continue;

    const TilePlace place = on_low_side ? TilePlace{tile.x, tile.z} : place_beside(tile, side);
    borders_[{place, along_z}].push_back(portals_.size());
    portals_.push_back({mesh_.faces.size() - 1, corner, on_low_side, along, low, high,
                        tile.agent_climb, tile.agent_height, std::move(stops)});
  }
}

std::optional<Borders::Joint> Borders::joint_of(Portal& one, Portal& other) {
  const auto along = one.along;
  const auto across = along == &Vec3::x ? &Vec3::z : &Vec3::x;
  Stretch stretch{std::max(one.low.*along, other.low.*along),
                  std::min(one.high.*along, other.high.*along)};
  if (one.on_low_side == other.on_low_side || stretch.last - stretch.first < least_overlap ||
      std::abs(one.low.*across - other.low.*across) > margin) {
    return std::nullopt;
  }
  const auto rise = [&](double place) { return other.at(place).y - one.at(place).y; };
  const double first = rise(stretch.first + margin);
  const double last = rise(stretch.last - margin);
  const double reach = 2 * std::max(one.climb, other.climb);
  const auto least_step = static_cast<float>(std::min(std::abs(first), std::abs(last)));
  if (first * last >= 0 && least_step > reach) return std::nullopt;

  const double limit = std::max(reach + margin, highest_step * one.agent_height);
  const double start = rise(stretch.first);
  const double slope = (rise(stretch.last) - start) / (stretch.last - stretch.first);
  if (slope != 0) {
    const auto [from, to] = std::minmax({(-limit - start) / slope, (limit - start) / slope});
    stretch = {stretch.first + std::max(from, 0.0), std::min(stretch.last, stretch.first + to)};
  }
  return Joint{&one, &other, stretch,
               std::max(std::abs(rise(stretch.first)), std::abs(rise(stretch.last)))};
}

// The smoothest first.
std::vector<Borders::Joint> Borders::joints_among(std::vector<Portal*> border) {
  const auto along = border.front()->along;
  std::stable_sort(border.begin(), border.end(),
                   [&](const Portal* a, const Portal* b) { return a->low.*along < b->low.*along; });
  std::vector<Joint> joints;
  for (auto one = border.begin(); one != border.end(); ++one) {
    for (auto other = one + 1; other != border.end(); ++other) {
      if ((*other)->low.*along >= (*one)->high.*along) break;
      if (const auto joint = joint_of(**one, **other)) joints.push_back(*joint);
    }
  }
  std::stable_sort(joints.begin(), joints.end(),
                   [](const Joint& a, const Joint& b) { return a.step < b.step; });
  return joints;
}

// Takes what earlier joints have left of the stretch. False if that is nothing.
bool Borders::make(const Joint& joint) {
  Stretch stretch = joint.stretch;
  for (const Portal* portal : {joint.one, joint.other}) {
    for (const Stretch taken : portal->joined) {
      if (taken.first - stretch.first > stretch.last - taken.last) {
        stretch.last = std::min(stretch.last, taken.first);
      } else {
        stretch.first = std::max(stretch.first, taken.last);
      }
    }
  }
  if (stretch.last - stretch.first <= 2 * same_place) return false;
  for (Portal* portal : {joint.one, joint.other}) portal->joined.push_back(stretch);
  for (const double place : {stretch.first, stretch.last}) share_vertex(joint, place);
  return true;
}

void Borders::share_vertex(const Joint& joint, double place) {
  const auto vertex_of = [&](const Portal* portal) {
    for (const Stop& stop : portal->stops) {
      if (std::abs(stop.place - place) <= same_place) return stop.vertex;
    }
    return VertexId();
  };
  const VertexId one = vertex_of(joint.one);
  const VertexId other = vertex_of(joint.other);
  if (one.valid() && other.valid()) {
    welds_.emplace_back(one, other);
    return;
  }
  VertexId shared = one.valid() ? one : other;
  if (!shared.valid()) shared = mesh_.vertices.add(joint.one->at(place));
  if (!one.valid()) joint.one->stops.push_back({place, shared});
  if (!other.valid()) joint.other->stops.push_back({place, shared});
}

// Gives the face the vertices that the portal has gained, and a wall wherever nothing is joined.
void Borders::cut(Portal& portal) {
  std::vector<Stop>& stops = portal.stops;
  const double start = stops.front().place;
  std::stable_sort(stops.begin(), stops.end(), [&](const Stop& a, const Stop& b) {
    return std::abs(a.place - start) < std::abs(b.place - start);
  });
  Face& face = mesh_.faces[portal.face];
  for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
    const double middle = (stops[i].place + stops[i + 1].place) / 2;
    const auto corner = static_cast<std::ptrdiff_t>(portal.corner + i);
    if (i > 0) {
      face.vertices.insert(face.vertices.begin() + corner, stops[i].vertex);
      face.walls.insert(face.walls.begin() + corner, true);
    }
    face.walls[corner] =
        std::none_of(portal.joined.begin(), portal.joined.end(),
                     [&](Stretch each) { return each.first < middle && middle < each.last; });
  }
}

std::vector<Vec3> Borders::join() && {
  std::vector<Vec3> lost;
  for (const auto& [key, indices] : borders_) {
    std::vector<Portal*> border;
    for (const std::size_t index : indices) border.push_back(&portals_[index]);
    for (const Joint& joint : joints_among(std::move(border))) {
      if (!make(joint)) lost.push_back(joint.one->at(joint.stretch.first));
    }
  }
  // From the back, so that the corners still to come keep their numbers.
  std::for_each(portals_.rbegin(), portals_.rend(), [&](Portal& portal) { cut(portal); });

  boost::disjoint_sets_with_storage<> welded(mesh_.vertices.size());
  for (const auto& [one, other] : welds_) welded.union_set<std::size_t>(one.value, other.value);
  for (Face& face : mesh_.faces) {
    for (VertexId& vertex : face.vertices) {
      vertex = VertexId(welded.find_set<std::size_t>(vertex.value));
    }
  }
  return lost;
}

}  // namespace navkiln::detour
