#pragma once

#include <navkiln/plugin.hpp>
#include <navkiln/polygons.hpp>

namespace navkiln {

struct MergeRequest {
  const Polygons& polygons;
};

// Joins neighbouring pieces of one area type into larger convex ones. Outer edges stay as they are.
class Merge : public Stage {
 public:
  static constexpr const char* stage = "merge";
  static constexpr std::uint32_t revision = 1;

  virtual Polygons merge(const MergeRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
