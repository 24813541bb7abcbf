#pragma once

#include <filesystem>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/queries.hpp>
#include <vector>

namespace navkiln {

// The level plane on which a point of two coordinates lies.
struct GroundPlane {
  Frame frame;
  double height = 0;

  [[nodiscard]] constexpr Vec3 point(double x, double other) const {
    return frame.up == Frame::Up::y ? Vec3{x, height, other} : Vec3{x, other, height};
  }
};

// Reads a CSV file with "x,y,z,x,y,z" on each line, with or without a header, or a Moving AI .scen
// file, whose points lie on `ground`.
NAVKILN_EXPORT std::vector<PathQuery> read_queries(const std::filesystem::path& file,
                                                   GroundPlane ground = {});

}  // namespace navkiln
