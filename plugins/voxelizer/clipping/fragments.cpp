#include "fragments.hpp"

namespace navkiln::voxels {

Fragments::Fragments(const Tile& tile, Memory* memory)
    : allocator_(memory),
      columns_(tile.column_count()),
      capacity_(std::min<std::size_t>(2 * columns_ + 1, 1 << 18)),
      highest_(allocator_.allocate(columns_)),
      lower_(allocator_.allocate(capacity_)) {
  lower_[0] = {INT32_MIN, INT32_MIN, no_face, no_face, no_face, 0};
  std::fill_n(highest_, columns_, PartialSpan(lower_[0]));
}

Fragments::~Fragments() {
  allocator_.deallocate(lower_, capacity_);
  allocator_.deallocate(highest_, columns_);
}

void Fragments::grow(std::size_t capacity) {
  if (capacity > UINT32_MAX) throw std::bad_alloc();
  PartialSpan* const larger = allocator_.allocate(capacity);
  std::copy_n(lower_, used_, larger);
  allocator_.deallocate(lower_, capacity_);
  lower_ = larger;
  capacity_ = capacity;
}

void Fragments::add_below(Fragment fragment, PartialSpan& highest) {
  PartialSpan* partial = &highest;
  while (fragment.top < partial->bottom) {
    PartialSpan& next = lower_[partial->below];
    if (fragment.bottom > next.top) {
      lower_[used_] = partial_of(fragment, partial->below);
      partial->below = static_cast<std::uint32_t>(used_++);
      ++span_count_;
      return;
    }
    partial = &next;
  }
  unite(*partial, partial_of(fragment, 0));
  for (; partial->bottom <= lower_[partial->below].top;
       partial->below = lower_[partial->below].below) {
    unite(*partial, lower_[partial->below]);
    --span_count_;
  }
}

// Partial spans are listed from the top, so the spans are filled in from the last.
SolidField Fragments::to_spans() const {
  SolidField field(allocator_.resource());
  field.first.resize(columns_ + 1);
  field.spans.resize(span_count_);
  Span* const spans = field.spans.data();
  Span* span = spans + field.spans.size();
  field.first.back() = field.spans.next_id();
  for (std::size_t column = columns_; column-- > 0;) {
    for (const PartialSpan* partial = highest_ + column; partial->face != no_face;
         partial = lower_ + partial->below) {
      // One stands on the flattest face within a step of the top, and then on the highest.
      const std::uint32_t slope = partial->face >> 16;
      const std::uint32_t lower_slope = partial->lower_face >> 16;
      std::uint32_t face = lower_slope < slope ? partial->lower_face : partial->face;
      face |= lower_slope == slope ? partial->lower_face & 0xFF : 0;
      --span;
      span->bottom = partial->bottom;
      span->top = partial->top;
      span->slope = static_cast<Slope>(face >> 16);
      span->area = area_of(face);
      span->covered_corners = static_cast<std::uint8_t>(face);
      span->tread_slope = static_cast<Slope>(partial->tread >> 16);
      span->tread_depth = static_cast<std::uint16_t>(partial->tread);
    }
    field.first[column] = SpanId(span - spans);
  }
  return field;
}

}  // namespace navkiln::voxels
