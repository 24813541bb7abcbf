#include "barriers.hpp"

#include <utility>

namespace navkiln::walls {

Barriers::Barriers(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                   Memory* memory)
    : request_(request),
      body_(body),
      candidates_(groups, body, request.triangles.size(), memory),
      ground_(request.tile, body, sift_triangles(request, body, groups, candidates_, memory),
              memory),
      obstacles_(request, body, groups, ground_, memory),
      brinks_(request, body, ground_, memory),
      segments_(memory) {
  brinks_.list_edges(candidates_, memory);
  add_holes();
}

void Barriers::add_segment(Vec3 from, Vec3 to, double low, double high, double radius) {
  const std::array segment{from, to, to};
  if (candidates_.add(Candidate::Kind::segment, segments_.size(), segment,
                      Box::of(segment).between(low, high), radius)) {
    segments_.emplace_back(std::array{from, to});
  }
}

// A marker has blocked what lies inside a hole.
void Barriers::add_holes() {
  const Tile& tile = request_.tile;
  for (std::size_t index = 0; index < request_.volumes_used.size(); ++index) {
    const Volume& volume = request_.scene.volumes[index];
    if (request_.volumes_used[index] == 0 || !volume.area.empty()) continue;
    const double low = tile.from_world({0, volume.bottom, 0}).y - body_.height;
    const double high = tile.from_world({0, volume.top, 0}).y - body_.flush;
    Vec3 from = tile.from_world(volume.outline.back());
    for (const Vec3& corner : volume.outline) {
      const Vec3 to = tile.from_world(corner);
      add_segment(std::exchange(from, to), to, low, high, volume.radius / tile.grid.cell);
    }
  }
}

void Barriers::add_missing_links_of(FloorId floor) {
  const OpenField& field = request_.uneroded;
  const double height = field.height[floor];
  const auto corner = [&](Side at) {
    return Vec3{1.0 * field.cell[floor].x + corner_dx[at], height,
                1.0 * field.cell[floor].z + corner_dz[at]};
  };
  const double window = Brinks::window(body_);
  for (const Side side : all_sides) {
    if (field.neighbours[floor][side] != no_floor) continue;
    add_segment(corner(side), corner(next_side(side)), height - window, height + window, 0);
  }
}

bool Barriers::meet(const Candidate& candidate, FloorId floor, Array<Contact>& contacts) {
  if (candidate.kind == Candidate::Kind::edge)
    return brinks_.meet(candidate.index, floor, contacts);
  if (candidate.kind == Candidate::Kind::face) {
    obstacles_.meet(candidate.index, floor, contacts);
    return true;
  }
  contacts.emplace_back(segments_[candidate.index], centre_of(request_.uneroded.cell[floor]),
                        candidate.radius);
  return true;
}

}  // namespace navkiln::walls
