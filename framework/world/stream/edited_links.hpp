#pragma once

#include <cstdint>
#include <navkiln/link.hpp>
#include <unordered_set>
#include <vector>

#include "box_tree.hpp"
#include "mesh_version.hpp"

namespace navkiln::streaming {

// How a version's links differ from those of the file.
class EditedLinks {
 public:
  // An end snaps no farther than `reach`.
  EditedLinks(const MeshVersion& mesh, double reach);

  // No other has the same.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  // Whether an edit has that name, by its checksum, and is a link or hides one of the file.
  [[nodiscard]] bool has_name(std::uint64_t name) const { return names_.contains(name); }

  // As `Overview::least_link_ratio`.
  [[nodiscard]] double least_ratio() const { return least_ratio_; }

  // Calls `visit(end, other_end)` for each end of an added link that may snap into `box`.
  template <class Visit>
  void for_each_end_near(const Bounds& box, const Visit& visit) const {
    tree_.for_each_touching(box, [&](std::uint32_t end) { visit(ends_[end], ends_[end ^ 1]); });
  }

 private:
  [[nodiscard]] std::vector<Bounds> list_ends(const MeshVersion& mesh, double reach);

  std::uint64_t serial_;
  std::unordered_set<std::uint64_t> names_;
  double least_ratio_ = 1;
  std::vector<Vec3> ends_;  // in pairs
  BoxTree tree_;
};

}  // namespace navkiln::streaming
