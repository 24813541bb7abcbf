#include "floor_groups.hpp"

#include <bit>
#include <navkiln/kit/column_cursor.hpp>
#include <utility>

namespace navkiln::walls {
namespace {

// Whether none of the nine cells round a floor has all its links. From a radius of about two cells,
// the place of an agent with a tenth of that to spare has them.
bool is_on_a_ledge(const OpenField& field, FloorId floor) {
  return std::ranges::all_of(all_sides, [&](Side side) {
    const FloorId next = field.neighbours[floor][side];
    return lacks_a_link(field, next) &&
           lacks_a_link(field, field.neighbours[next][next_side(side)]);
  });
}

}  // namespace

// Groups as they are found, in a list for each square.
struct FloorGroups::Gathering {
  struct Group {
    std::int32_t low = 0;  // of its floors' feet
    std::int32_t high = 0;
    std::int32_t first_height = 0;
    Cell least;
    Cell most;
    FloorId first;
    GroupId next;
  };

  Array<GroupId> first;
  Table<GroupId, Group> groups;
};

FloorGroups::FloorGroups(const TrimRequest& request, const Body& body, Memory* memory)
    : field_(request.uneroded),
      link_rise_(body.link_rise),
      side_shift_(std::bit_width(static_cast<unsigned>(std::max(2 * body.radius, 4.0)) - 1)),
      height_shift_(std::bit_width(static_cast<unsigned>(std::clamp(body.climb, 1.0, 1e6))) - 1),
      squares_(request.tile, 1 << side_shift_),
      heights_(squares_.size(), memory),
      first_group_(memory),
      boxes_(memory),
      first_floor_(memory),
      next_(request.uneroded.size(), no_floor, memory),
      lies_(request.uneroded.size(), Lie::tread, memory),
      too_narrow_(memory),
      rim_(memory) {
  const OpenField& field = request.uneroded;
  find_lies(request, body);
  Gathering gathering{Array<GroupId>(squares_.size(), memory),
                      Table<GroupId, Gathering::Group>(memory)};
  gathering.groups.reserve(squares_.size());
  const auto low_ceiling = static_cast<std::int32_t>(1.5 * body.height);
  for (const FloorId floor : field.floors()) {
    const bool is_rim = lacks_a_link(field, floor);
    if (is_rim && (!field.walkable(floor) || (body.radius >= 2 && is_on_a_ledge(field, floor)))) {
      too_narrow_.push_back(floor);
      continue;
    }
    if (is_rim) rim_.push_back(floor);
    const auto [x, z] = field.cell[floor];
    const std::size_t square = (z >> side_shift_) * squares_.columns() + (x >> side_shift_);
    const std::int32_t height = field.height[floor];
    const std::uint64_t bit = lies_[floor] == Lie::tread
                                  ? std::uint64_t{1} << (height >> height_shift_ & 63)
                                  : bits(foot(floor), height);
    heights_[square].add({bit, is_rim || field.ceiling[floor] - height < low_ceiling ? bit : 0,
                          lies_[floor] == Lie::steep ? bit : 0});
    add(floor, square, gathering);
  }
  lay_out(gathering);
  spread_heights(memory);
}

void FloorGroups::find_lies(const TrimRequest& request, const Body& body) {
  const OpenField& field = request.uneroded;
  kit::ColumnCursor cursor(request.solids);
  for (const SpanId id : request.solids.spans.ids()) {
    const Span& span = request.solids.spans[id];
    if (span.slope <= body.slope) continue;
    for (const FloorId floor : field.column(cursor.column_of(id))) {
      if (field.height[floor] == span.top) lies_[floor] = body.lie_of(span.slope);
    }
  }
}

void FloorGroups::add(FloorId floor, std::size_t square, Gathering& gathering) {
  const std::int32_t height = field_.height[floor];
  const Cell cell = field_.cell[floor];
  GroupId& first = gathering.first[square];
  for (GroupId id = first; id.valid(); id = gathering.groups[id].next) {
    Gathering::Group& group = gathering.groups[id];
    if (std::abs(height - group.first_height) > link_rise_) continue;
    group.low = std::min(group.low, foot(floor));
    group.high = std::max(group.high, height);
    group.least.x = std::min(group.least.x, cell.x);
    group.most = {std::max(group.most.x, cell.x), cell.z};
    next_[floor] = std::exchange(group.first, floor);
    return;
  }
  first = gathering.groups.add({foot(floor), height, height, cell, cell, floor, first});
}

void FloorGroups::lay_out(const Gathering& gathering) {
  first_group_.reserve(squares_.size() + 1);
  boxes_.reserve(gathering.groups.size());
  first_floor_.reserve(gathering.groups.size());
  for (GroupId id : gathering.first) {
    first_group_.push_back(boxes_.next_id());
    for (; id.valid(); id = gathering.groups[id].next) {
      const Gathering::Group& group = gathering.groups[id];
      boxes_.add(Box({{group.least.x + 0.5, 1.0 * group.low, group.least.z + 0.5},
                      {group.most.x + 0.5, 1.0 * group.high, group.most.z + 0.5}}));
      first_floor_.add(group.first);
    }
  }
  first_group_.push_back(boxes_.next_id());
}

void FloorGroups::spread_heights(Memory* memory) {
  for (const std::size_t stride : {std::size_t{1}, static_cast<std::size_t>(squares_.columns())}) {
    const Array<Heights> before(heights_, memory);
    for (std::size_t i = stride; i < heights_.size(); ++i) {
      heights_[i].add(before[i - stride]);
      heights_[i - stride].add(before[i]);
    }
  }
}

FloorGroups::Heights FloorGroups::heights_near(const Bounds& box) const {
  const std::size_t first = squares_.at(box.low.x, box.low.z);
  const std::size_t across = squares_.at(box.high.x, box.low.z) - first;
  const std::size_t last = squares_.at(box.low.x, box.high.z);
  Heights all;
  for (std::size_t row = first; row <= last; row += squares_.columns()) {
    for (std::size_t i = row; i <= row + across; ++i) all.add(heights_[i]);
  }
  return all;
}

std::uint64_t FloorGroups::bits(double low, double high) const {
  // The lift makes truncating round down.
  constexpr double lift = std::int64_t{1} << 36;
  const std::int64_t first = static_cast<std::int64_t>(low + lift + 0.999) >> height_shift_;
  const std::int64_t count = (static_cast<std::int64_t>(high + lift) >> height_shift_) - first + 1;
  const std::uint64_t run =
      count >= 64 ? UINT64_MAX : (std::uint64_t{1} << std::max<std::int64_t>(count, 0)) - 1;
  return std::rotl(run, static_cast<int>(first & 63));
}

}  // namespace navkiln::walls
