#pragma once

#include <array>
#include <cstdint>
#include <navkiln/area.hpp>
#include <navkiln/id.hpp>
#include <navkiln/tile.hpp>

namespace navkiln {

// A scene triangle in grid coordinates, rounded to 1/1024 so that noise decides no tie.
struct GridTriangle {
  std::array<Vec3, 3> corners;
  Slope slope = 0;
  Area area = Area::ground;
};

using SpanId = Id<struct SpanTag>;

// A solid stretch of a column, in height steps. It may have no thickness. All agents share it, so
// it describes its top and leaves "walkable" to them.
struct Span {
  std::int32_t bottom = 0;
  std::int32_t top = 0;

  // The top face: the flattest one within a step of `top`.
  Slope slope = 0;
  Area area = Area::ground;
  std::uint8_t covered_corners = 0;  // bit `i`: faces of that slope reach the cell's corner `i`

  // The tread: the flattest face of the whole span, and how many steps below `top` it lies. Where a
  // pebble lies on a floor, the pebble is the top face and the floor is the tread.
  Slope tread_slope = 0;
  std::uint16_t tread_depth = 0;
};

// A tile's solid space. Each column's spans rise, with a gap between any two.
struct SolidField {
  Array<SpanId> first;  // per column, and one more for the end
  Table<SpanId, Span> spans;

  explicit SolidField(Memory* memory) : first(memory), spans(memory) {}

  [[nodiscard]] IdRange<SpanId> column(std::size_t index) const {
    return {first[index], first[index + 1]};
  }
  // Where the open space above `span` ends.
  [[nodiscard]] std::int32_t ceiling(SpanId span, IdRange<SpanId> its_column) const {
    return span + 1 == its_column.last ? open_sky : spans[span + 1].bottom;
  }
};

}  // namespace navkiln
