#pragma once

#include <fmt/core.h>

#include <navkiln/frame.hpp>
#include <string>

namespace navkiln {

// A point for a message, as the user would write it.
inline std::string point_text(Vec3 point, Frame frame = {}) {
  const Vec3 written = frame.to_level(point);
  return fmt::format("({:.9g}, {:.9g}, {:.9g})", written.x, written.y, written.z);
}

}  // namespace navkiln
