#pragma once

#include <fmt/core.h>

#include <navkiln/error.hpp>
#include <string>

#include "shared/text/input_limits.hpp"

namespace navkiln::models {

// Instances and compression make a large level of a small file. This adds up what a file asks for,
// before the memory is taken. Counts are doubles, which cannot wrap round.
class Budget {
 public:
  explicit Budget(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] const std::string& path() const { return path_; }

  void add_triangles(double count) { require_triangles(triangles_ += count); }

  void require_triangles(double count) const {
    if (count <= text::most_triangles) return;
    throw Error(fmt::format("{}: its instances have {:.0f} triangles; the limit is {}", path_,
                            count, text::most_triangles),
                "export its collision shapes instead of what is drawn, or bake it in parts");
  }

  void add_bytes(double count) {
    constexpr std::size_t most_mb = 4096;
    bytes_ += count;
    if (bytes_ <= most_mb << 20) return;
    throw Error(fmt::format("{}: unpacked, its buffers, instances and names are over the limit of "
                            "{} MB",
                            path_, most_mb),
                "export the level in parts; if the file is small, it is damaged");
  }

  void require_depth(std::size_t depth) const {
    if (depth <= text::deepest_node) return;
    throw Error(fmt::format("{}: its nodes are nested over {} deep", path_, text::deepest_node),
                "flatten the hierarchy, and export the level again");
  }

 private:
  std::string path_;
  double triangles_ = 0;
  double bytes_ = 0;
};

}  // namespace navkiln::models
