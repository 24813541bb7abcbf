#include "edited_links.hpp"

#include "file_header.hpp"
#include "tile_directory.hpp"

namespace navkiln::streaming {

EditedLinks::EditedLinks(const MeshVersion& mesh, double reach)
    : serial_(new_serial()), tree_(list_ends(mesh, reach)) {}

std::vector<Bounds> EditedLinks::list_ends(const MeshVersion& mesh, double reach) {
  for (const Link& hidden : mesh.baked_links()) names_.insert(checksum_of(hidden.name));
  std::vector<Bounds> boxes;
  for (const Edit& edit : mesh.edits()) {
    const auto* link = std::get_if<Link>(&edit);
    if (link == nullptr) continue;
    names_.insert(checksum_of(link->name));
    for (const Vec3 end : {link->from, link->to}) {
      ends_.push_back(end);
      boxes.push_back(column_round(end, end, reach));
    }
    const double span = ground_distance(link->from, link->to) + 2 * reach;
    if (link->cost && *link->cost < least_ratio_ * span) least_ratio_ = *link->cost / span;
  }
  return boxes;
}

}  // namespace navkiln::streaming
