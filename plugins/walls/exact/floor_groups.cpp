#include "floor_groups.hpp"

#include <bit>
#include <navkiln/kit/column_cursor.hpp>
#include <utility>

namespace navkiln::walls {

// Groups as they are found, in a list for each square.
struct FloorGroups::Gathering {
  struct Group {
    std::int32_t first_height = 0;
    GroupId next;
    FloorId first = no_floor;
    Box box;  // of its cells' least corners, and its floors' feet and heights
    bool has_low_ceiling = false;
    bool has_steep_floor = false;
  };

  Array<GroupId> first;
  Table<GroupId, Group> groups;

  Group& group_for(std::size_t square, std::int32_t height, std::int32_t spread) {
    for (GroupId id = first[square]; id.valid(); id = groups[id].next) {
      if (std::abs(height - groups[id].first_height) <= spread) return groups[id];
    }
    constexpr float far = 1e30F;
    first[square] = groups.add(
        {.first_height = height, .next = first[square], .box = {Lanes{} + far, Lanes{} - far}});
    return groups.back();
  }
};

FloorGroups::FloorGroups(const TrimRequest& request, const Body& body, Memory* memory)
    : field_(request.uneroded),
      link_rise_(body.link_rise),
      has_rim_(!body.spans_cells()),
      side_shift_(std::bit_width(static_cast<unsigned>(std::max(2 * body.radius, 4.0)) - 1)),
      height_shift_(std::bit_width(static_cast<unsigned>(std::clamp(body.climb, 1.0, 1e6))) - 1),
      squares_(request.tile, 1 << side_shift_),
      heights_(squares_.size(), memory),
      first_group_(memory),
      boxes_(memory),
      first_floor_(memory),
      next_(request.uneroded.size(), no_floor, memory),
      lies_(request.uneroded.size(), Lie::tread, memory),
      rim_(memory) {
  find_lies(request, body);
  Gathering gathering{Array<GroupId>(squares_.size(), memory),
                      Table<GroupId, Gathering::Group>(memory)};
  gathering.groups.reserve(squares_.size());
  gather(body, gathering);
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

void FloorGroups::gather(const Body& body, Gathering& gathering) {
  const auto low_ceiling = static_cast<std::int32_t>(1.5 * body.height);
  rim_.reserve(field_.size() / 2);
  for (const FloorId floor : field_.floors()) {
    const auto [x, z] = field_.cell[floor];
    const std::int32_t height = field_.height[floor];
    const std::size_t square = square_of({x, z});
    if (field_.lacks_a_link(floor)) {
      rim_.push_back(floor);
      heights_[square].rim |= std::uint64_t{1} << (height >> height_shift_ & 63);
      if (!has_rim_) continue;
    }
    Gathering::Group& group = gathering.group_for(square, height, link_rise_);
    const Lanes place = kit::to_floats(IntLanes{x, height, z, 0});
    group.box = {least(group.box.low, place), most(group.box.high, place)};
    next_[floor] = std::exchange(group.first, floor);
    if (field_.ceiling[floor] - height < low_ceiling) group.has_low_ceiling = true;
    if (lies_[floor] == Lie::tread) continue;
    group.box.low[1] = std::min(group.box.low[1], static_cast<float>(foot(floor)));
    group.has_steep_floor = group.has_steep_floor || lies_[floor] == Lie::steep;
  }
}

void FloorGroups::lay_out(const Gathering& gathering) {
  first_group_.reserve(squares_.size() + 1);
  boxes_.reserve(gathering.groups.size());
  first_floor_.reserve(gathering.groups.size());
  for (std::size_t square = 0; square < squares_.size(); ++square) {
    first_group_.push_back(boxes_.next_id());
    for (GroupId id = gathering.first[square]; id.valid(); id = gathering.groups[id].next) {
      const Gathering::Group& group = gathering.groups[id];
      constexpr Lanes to_centre{0.5, 0, 0.5, 0};
      boxes_.add({group.box.low + to_centre, group.box.high + to_centre});
      first_floor_.add(group.first);
      const std::uint64_t own = bits(group.box.low[1], group.box.high[1]);
      heights_[square].add({own, group.has_low_ceiling ? own : 0, group.has_steep_floor ? own : 0});
    }
  }
  first_group_.push_back(boxes_.next_id());
}

GroupId FloorGroups::group_of(FloorId floor) const {
  const std::size_t square = square_of(field_.cell[floor]);
  for (const GroupId group : IdRange<GroupId>{first_group_[square], first_group_[square + 1]}) {
    for (FloorId each = first(group); each != no_floor; each = after(each)) {
      if (each == floor) return group;
    }
  }
  return {};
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
