#include "panel_sweep.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace navkiln {
namespace {

// Past this many steps for each edge, a plane's triangles are covered one by one.
constexpr std::size_t most_steps = 128;

}  // namespace

PanelSweep::Point PanelSweep::Edge::at(float height) const {
  if (height == top || low == high) return high;
  const float share = (height - bottom) / (top - bottom);
  return {low.x + (high.x - low.x) * share, low.z + (high.z - low.z) * share};
}

void PanelSweep::finish(Vec3 normal) {
  const Vec3 unit = normal * (1 / length(normal));
  way_ = {static_cast<float>(-unit.z), static_cast<float>(unit.x)};
  const std::size_t before = walls_.panels.size();
  list_edges(triangles_);
  if (!sweep()) {
    walls_.panels.resize(before);
    for (const Triangle& triangle : triangles_) {
      list_edges({&triangle, 1});
      sweep();
    }
    std::ranges::sort(std::span(walls_.panels).subspan(before), {}, [](const WallPanel& panel) {
      return std::bit_cast<std::array<std::uint32_t, sizeof(panel) / 4>>(panel);
    });
  }
  triangles_.clear();
}

// Lists the edges that are not level, and cancels those that two triangles share. Lists are filled
// without a branch, which would be mispredicted.
void PanelSweep::list_border(std::span<const Triangle> triangles) {
  border_.resize(3 * triangles.size());
  std::size_t count = 0;
  for (const Triangle& triangle : triangles) {
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      const std::uint32_t from = triangle[before].value;
      const std::uint32_t to = triangle[i].value;
      border_[count] = {VertexId(std::min(from, to)), VertexId(std::max(from, to)),
                        from < to ? 1 : -1};
      count += vertices_[triangle[before]].y != vertices_[triangle[i]].y ? 1 : 0;
    }
  }
  border_.resize(count);

  slots_.assign(std::bit_ceil(4 * count + 2), UINT32_MAX);
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t i = 0; i < border_.size(); ++i) {
    TriangleEdge& edge = border_[i];
    const std::uint64_t key = std::uint64_t{edge.from.value} << 32 | edge.to.value;
    std::size_t slot = key * 0x9E3779B97F4A7C15 >> std::countl_zero<std::uint64_t>(mask);
    for (; slots_[slot] != UINT32_MAX; slot = (slot + 1) & mask) {
      TriangleEdge& other = border_[slots_[slot]];
      if (other.from != edge.from || other.to != edge.to) continue;
      edge.count += std::exchange(other.count, 0);
      break;
    }
    slots_[slot] = i;
  }
  count = 0;
  for (const TriangleEdge edge : border_) {
    border_[count] = edge;
    count += edge.count != 0 ? 1 : 0;
  }
  border_.resize(count);
}

// Where triangles have their own copies of a vertex, their common edge cancels once sorted.
void PanelSweep::list_edges(std::span<const Triangle> triangles) {
  list_border(triangles);
  edges_.clear();
  for (const TriangleEdge& edge : border_) add_edge(edge);
  std::sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) {
    if (a.bottom != b.bottom) return a.bottom < b.bottom;
    if (a.low.x != b.low.x) return a.low.x < b.low.x;
    if (a.low.z != b.low.z) return a.low.z < b.low.z;
    return std::tie(a.top, a.high.x, a.high.z) < std::tie(b.top, b.high.x, b.high.z);
  });
  for (std::size_t i = 1; i < edges_.size(); ++i) {
    Edge& before = edges_[i - 1];
    Edge& edge = edges_[i];
    if (edge.low == before.low && edge.high == before.high && edge.bottom == before.bottom &&
        edge.top == before.top) {
      edge.winding += std::exchange(before.winding, 0);
    }
  }
  std::erase_if(edges_, [](const Edge& edge) { return edge.winding == 0; });
}

// Seen from the front a wall runs to the left, so a counter-clockwise face begins at a rising edge.
void PanelSweep::add_edge(const TriangleEdge& given) {
  Vec3 low = vertices_[given.from] - walls_.origin;
  Vec3 high = vertices_[given.to] - walls_.origin;
  const bool rises = low.y < high.y;
  if (!rises) std::swap(low, high);
  const auto narrow = [](double value) { return static_cast<float>(value) + 0.0F; };
  const Edge edge{narrow(low.y),
                  narrow(high.y),
                  {narrow(low.x), narrow(low.z)},
                  {narrow(high.x), narrow(high.z)},
                  rises ? given.count : -given.count};
  if (edge.bottom < edge.top) edges_.push_back(edge);
}

// False if it gave up, so that no plane takes more than linear time.
bool PanelSweep::sweep() {
  sides_.clear();
  open_.clear();
  std::size_t steps = 0;
  std::uint32_t next = 0;
  float height = 0;
  while (next < edges_.size() || !sides_.empty()) {
    if (sides_.empty()) height = edges_[next].bottom;
    for (; next < edges_.size() && edges_[next].bottom == height; ++next) {
      sides_.push_back({.edge = next, .high = edges_[next].low});
    }
    float stop = next < edges_.size() ? edges_[next].bottom : edges_[sides_[0].edge].top;
    for (const Side& side : sides_) stop = std::min(stop, edges_[side.edge].top);
    cover(height, stop);
    height = stop;
    steps += sides_.size();
    if (steps > most_steps * edges_.size()) return false;
    std::erase_if(sides_, [&](const Side& side) { return edges_[side.edge].top == stop; });
  }
  return true;
}

void PanelSweep::cover(float bottom, float top) {
  for (Side& side : sides_) {
    side.low = std::exchange(side.high, edges_[side.edge].at(top));
    side.along = (along(side.low) + along(side.high)) / 2;
  }
  std::ranges::sort(sides_, {}, [](const Side& side) { return std::pair(side.along, side.edge); });

  grown_.clear();
  std::size_t next_open = 0;
  int winding = 0;
  const Side* start = sides_.data();
  for (const Side& end : sides_) {
    winding += edges_[end.edge].winding;
    const bool is_last = &end == &sides_.back();
    if (!is_last && (winding != 0 || (&end + 1)->along - end.along <= tolerance_)) continue;
    if (end.along > start->along) {
      grow({bottom,
            top,
            {start->low.x, start->low.z, end.low.x, end.low.z},
            {start->high.x, start->high.z, end.high.x, end.high.z}},
           next_open);
    }
    start = &end + 1;
  }
  open_.swap(grown_);
}

// Lengthens the panel under `slab` if both sides go straight on, or else starts one.
void PanelSweep::grow(const WallPanel& slab, std::size_t& next_open) {
  std::vector<WallPanel>& panels = walls_.panels;
  const auto start_of = [&](const WallPanel::Segment& segment) {
    return along({segment.start_x, segment.start_z});
  };
  while (next_open < open_.size() &&
         start_of(panels[open_[next_open]].at_top) < start_of(slab.at_bottom) - tolerance_) {
    ++next_open;
  }
  if (next_open < open_.size() && panels[open_[next_open]].top == slab.bottom) {
    WallPanel& under = panels[open_[next_open]];
    const float share = (under.top - under.bottom) / (slab.top - under.bottom);
    const auto is_straight = [&](float WallPanel::Segment::* field) {
      const float low = under.at_bottom.*field;
      const float between = low + (slab.at_top.*field - low) * share;
      return std::abs(under.at_top.*field - between) <= tolerance_ &&
             std::abs(slab.at_bottom.*field - between) <= tolerance_;
    };
    using Segment = WallPanel::Segment;
    if (is_straight(&Segment::start_x) && is_straight(&Segment::start_z) &&
        is_straight(&Segment::end_x) && is_straight(&Segment::end_z)) {
      under.top = slab.top;
      under.at_top = slab.at_top;
      grown_.push_back(open_[next_open++]);
      return;
    }
  }
  grown_.push_back(panels.size());
  panels.push_back(slab);
}

}  // namespace navkiln
