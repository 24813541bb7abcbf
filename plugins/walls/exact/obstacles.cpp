#include "obstacles.hpp"

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

// The heights between which a face is in the way.
struct Band {
  double bottom = infinity;
  double top = -infinity;

  bool operator==(const Band&) const = default;
};

// The two ends of an upright face's part.
void flatten(SmallRing& part) {
  Bounds box;
  for (const Vec3& point : part) box.add(point);
  const auto axis = box.size().x >= box.size().z ? &Vec3::x : &Vec3::z;
  const auto [first, last] = std::ranges::minmax(part, {}, axis);
  part = {first, last};
}

// Whether a steep face is too high or too wide, straight up, to be stepped over.
bool is_cliff(const Face& face, const Body& body) {
  if (face.kind != Face::Kind::steep) return false;
  const kit::Vec2 downhill = kit::on_ground(face.normal);
  const auto aside = [&](int i) { return kit::cross(downhill, kit::on_ground(face.corners[i])); };
  const auto [least, most] = std::minmax({aside(0), aside(1), aside(2)});
  const double width = (most - least) / kit::norm(downhill);
  return kit::norm(downhill) > body.climb * width || face.normal.y > body.radius * width;
}

class ObstacleFinder {
 public:
  ObstacleFinder(const OpenField& field, const Body& body, const Faces& faces, Barriers& barriers,
                 Memory* memory)
      : field_(field),
        body_(body),
        faces_(faces),
        barriers_(barriers),
        treads_(field.size(), not_sought, memory),
        stairs_reach_the_head_(1.5 * (body.radius + 2) * body.gradient > body.height) {}

  void add(const Face& face) {
    face_ = &face;
    parts_ = {};
    is_cliff_ = is_cliff(face, body_);
    // Where a cliff is gentle, the foot comes before the knee.
    step_ = is_cliff_ ? std::min(body_.climb, body_.clearance * kit::norm(kit::on_ground(face.normal)) / face.normal.y)
                      : body_.climb;
    const double highest = face.bounds.high.y + (face.kind == Face::Kind::steep ? 1 : 1 - step_);
    barriers_.for_each_floor_near(face.corners, body_.clearance, face.bounds.low.y - body_.height,
                                  highest, [&](FloorId floor) {
                                    if (!barriers_.is_settled(floor)) add_to(floor);
                                  });
  }

 private:
  static constexpr float not_sought = -1;
  static constexpr float no_tread = -2;

  struct Part {
    Band band;
    Barrier barrier;
  };

  void add_to(FloorId floor) {
    if (is_cliff_ && stands_on_face(floor)) return barriers_.cover(floor);
    Band band = band_over(floor);
    const bool may_be_ground = !is_cliff_ && (stairs_reach_the_head_ || face_->kind != Face::Kind::upright ||
                                              face_->bounds.high.y < band.top);
    for (Contact contact; band.bottom < std::min(band.top, face_->bounds.high.y);) {
      const Barrier barrier = part_in(band);
      if (barrier.corners.empty() || !barriers_.find_contact(floor, barrier, contact)) return;
      const double ground = may_be_ground ? walk_up(floor, contact.point) + body_.flush : -infinity;
      if (ground <= band.bottom) return barriers_.apply(floor, contact);
      band.bottom = ground;
    }
  }

  // A floor's height is rounded up by less than a step. The true one is sought only where it
  // matters. Near the knee an upright face has a brink on top, which is exact.
  Band band_over(FloorId floor) {
    const double height = field_.height[floor];
    const auto reaches = [&](double above) {
      return face_->bounds.low.y < height + above && face_->bounds.high.y > height - 1 + above;
    };
    if (face_->kind == Face::Kind::upright && face_->bounds.low.y < height - 1 + body_.height) {
      return {height + step_, height - 1 + body_.height};
    }
    const bool matters = face_->kind == Face::Kind::steep || reaches(step_) || reaches(body_.height);
    const double ground = matters ? height - std::max(0.0F, depth_of_tread(floor)) : height;
    return {ground + step_, ground + body_.height};
  }

  // How far under a floor's height its highest tread is.
  float depth_of_tread(FloorId floor) {
    if (treads_[floor] != not_sought) return treads_[floor];
    const kit::Vec2 centre = barriers_.centre(floor);
    const double height = field_.height[floor];
    const std::optional<double> top = faces_.top_at(centre.x, centre.z, 0.499, height - body_.link_rise - 1,
                                                    height + body_.flush, Face::Kind::tread);
    return treads_[floor] = top ? static_cast<float>(std::max(0.0, height - *top)) : no_tread;
  }

  bool stands_on_face(FloorId floor) {
    const kit::Vec2 centre = barriers_.centre(floor);
    if (!face_->overlaps(centre.x, centre.z, 0)) return false;
    const double depth = field_.height[floor] - face_->height_at(centre.x, centre.z);
    return depth >= -body_.flush && depth <= body_.link_rise + 1 && depth_of_tread(floor) == no_tread;
  }

  // Neighbouring floors mostly ask for the same part.
  Barrier part_in(Band band) {
    band = {std::max(band.bottom, face_->bounds.low.y), std::min(band.top, face_->bounds.high.y)};
    if (band.bottom > band.top) return {};
    for (const Part& part : parts_) {
      if (part.band == band) return part.barrier;
    }
    SmallRing ring = part_between(face_->corners, band.bottom, band.top);
    if (face_->normal.y == 0 && !ring.empty()) flatten(ring);
    Part& part = parts_[next_part_++ % parts_.size()];
    part = {band, barriers_.add({ring.data(), ring.size()}, body_.clearance)};
    return part.barrier;
  }

  // The highest ground on a straight walk towards a point, or two steps on from its end. Those
  // make up for a point that lies in a wall's cell.
  [[nodiscard]] double walk_up(FloorId floor, kit::Vec2 target) const {
    std::int32_t highest = field_.height[floor];
    for (kit::Vec2 way = target - barriers_.centre(floor);
         std::max(std::abs(way.x), std::abs(way.z)) > 0.5;) {
      const Side side = std::abs(way.x) >= std::abs(way.z) ? (way.x > 0 ? high_x : low_x)
                                                           : (way.z > 0 ? high_z : low_z);
      const FloorId next = field_.neighbours[floor][side];
      if (barriers_.is_broken(next)) break;
      floor = next;
      highest = std::max(highest, field_.height[floor]);
      way = way - kit::Vec2{1.0 * side_dx[side], 1.0 * side_dz[side]};
    }
    for (int step = 0; step < 2; ++step) {
      const FloorId from = floor;
      for (const FloorId next : field_.neighbours[from]) {
        if (field_.height[next] > field_.height[floor] && !barriers_.is_broken(next)) floor = next;
      }
      if (floor == from) break;
    }
    return std::max(highest, field_.height[floor]);
  }

  const OpenField& field_;
  const Body& body_;
  const Faces& faces_;
  Barriers& barriers_;
  Table<FloorId, float> treads_;  // what `depth_of_tread` has found
  bool stairs_reach_the_head_;    // within the radius

  const Face* face_ = nullptr;
  bool is_cliff_ = false;
  double step_ = 0;  // how high on it the feet get
  std::array<Part, 4> parts_;
  std::size_t next_part_ = 0;
};

}  // namespace

void add_obstacles(const OpenField& field, const Body& body, const Faces& faces, Barriers& barriers,
                   Memory* memory) {
  ObstacleFinder finder(field, body, faces, barriers, memory);
  for (const Face& face : faces.all()) {
    if (face.may_obstruct) finder.add(face);
  }
}

void add_holes(const TrimRequest& request, const Body& body, Barriers& barriers) {
  const Tile& tile = request.tile;
  for (std::size_t index = 0; index < request.volumes_used.size(); ++index) {
    const Volume& volume = request.scene.volumes[index];
    if (request.volumes_used[index] == 0 || !volume.area.empty()) continue;
    const double clearance = body.clearance + volume.radius / tile.grid.cell;
    const double low = tile.from_world({0, volume.bottom, 0}).y - body.height;
    const double high = tile.from_world({0, volume.top, 0}).y - 1e-3;
    Vec3 from = tile.from_world(volume.outline.back());
    for (const Vec3& corner : volume.outline) {
      const Vec3 to = tile.from_world(corner);
      const Barrier barrier = barriers.add(std::array{from, to}, clearance);
      barriers.for_each_floor_near({from, to, to}, clearance, low, high, [&](FloorId floor) {
        if (Contact contact; barriers.find_contact(floor, barrier, contact)) barriers.apply(floor, contact);
      });
      from = to;
    }
  }
}

}  // namespace navkiln::walls
