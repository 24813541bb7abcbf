#include "common/fragments.hpp"

namespace navkiln::kit {

Fragments::Fragments(const Tile& tile, Memory* memory)
    : allocator_(memory),
      columns_(tile.column_count()),
      capacity_(std::min<std::size_t>(2 * columns_ + 1, 1 << 18)),
      highest_(allocator_.allocate(columns_)),
      lower_(allocator_.allocate(capacity_)) {
  lower_[0] = {INT32_MIN, INT32_MIN, no_face, no_face, no_face, 0};
  std::fill_n(highest_, columns_, Pile(lower_[0]));
}

Fragments::~Fragments() {
  allocator_.deallocate(lower_, capacity_);
  allocator_.deallocate(highest_, columns_);
}

void Fragments::grow(std::size_t capacity) {
  if (capacity > UINT32_MAX) throw std::bad_alloc();
  Pile* const larger = allocator_.allocate(capacity);
  std::copy_n(lower_, used_, larger);
  allocator_.deallocate(lower_, capacity_);
  lower_ = larger;
  capacity_ = capacity;
}

void Fragments::add_below(Fragment fragment, Pile& highest) {
  Pile* pile = &highest;
  while (fragment.top < pile->bottom) {
    Pile& next = lower_[pile->below];
    if (fragment.bottom > next.top) {
      lower_[used_] = pile_of(fragment, pile->below);
      pile->below = static_cast<std::uint32_t>(used_++);
      ++piles_;
      return;
    }
    pile = &next;
  }
  unite(*pile, pile_of(fragment, 0));
  for (; pile->bottom <= lower_[pile->below].top; pile->below = lower_[pile->below].below) {
    unite(*pile, lower_[pile->below]);
    --piles_;
  }
}

// Piles are listed from the top, so the spans are filled in from the last.
SolidField Fragments::to_spans() const {
  SolidField field(allocator_.resource());
  field.first.resize(columns_ + 1);
  field.spans.resize(piles_);
  Span* const spans = field.spans.data();
  Span* span = spans + field.spans.size();
  field.first.back() = field.spans.next_id();
  for (std::size_t column = columns_; column-- > 0;) {
    for (const Pile* pile = highest_ + column; pile->face != no_face; pile = lower_ + pile->below) {
      // One stands on the flattest face within a step of the top, and then on the highest.
      const std::uint32_t slope = pile->face >> 16;
      const std::uint32_t lower_slope = pile->lower_face >> 16;
      std::uint32_t face = lower_slope < slope ? pile->lower_face : pile->face;
      face |= lower_slope == slope ? pile->lower_face & 0xFF : 0;
      --span;
      span->bottom = pile->bottom;
      span->top = pile->top;
      span->slope = static_cast<Slope>(face >> 16);
      span->area = area_of(face);
      span->covered_corners = static_cast<std::uint8_t>(face);
      span->tread_slope = static_cast<Slope>(pile->tread >> 16);
      span->tread_depth = static_cast<std::uint16_t>(pile->tread);
    }
    field.first[column] = SpanId(span - spans);
  }
  return field;
}

}  // namespace navkiln::kit
