#pragma once

#include <navkiln/geometry.hpp>
#include <navkiln/kit/text.hpp>
#include <string_view>

#include "scanner.hpp"

namespace navkiln::obj {

// Reads `v` statements. Decimals may follow a point or a comma, but one file keeps to one of them:
// otherwise one of the two groups thousands, and reading on would misplace vertices.
class CoordinateReader {
 public:
  explicit CoordinateReader(Scanner& scanner) : scanner_(scanner) {}

  Vec3 vertex();

  // Throws unless the whole file has shown what its commas mean.
  void finish() const;

 private:
  bool read_plain(double& value);
  double coordinate(std::string_view word);

  Scanner& scanner_;
  kit::DecimalMarks marks_;
  bool has_plain_point_ = false;  // `marks_` needs to see only one
};

bool is_number(std::string_view word);

}  // namespace navkiln::obj
