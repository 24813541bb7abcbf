#pragma once

#include <navkiln/solid_field.hpp>

namespace navkiln::kit {

// Finds the columns of spans that are asked for in their order. With it a filter can run through
// all spans in one loop, and think of columns only at the few that need it.
class ColumnCursor {
 public:
  explicit ColumnCursor(const SolidField& field) : first_(field.first.data()) {}

  std::size_t column_of(SpanId span) {
    while (first_[column_ + 1].value <= span.value) ++column_;
    return column_;
  }

 private:
  const SpanId* first_;
  std::size_t column_ = 0;
};

}  // namespace navkiln::kit
