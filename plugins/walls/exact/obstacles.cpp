#include "obstacles.hpp"

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

constexpr float not_sought = -1;
constexpr float no_tread = -2;

std::array<Vec3, 3> in_tile(const GridTriangle& triangle, const Tile& tile) {
  const Vec3 corner{static_cast<double>(tile.x), 0, static_cast<double>(tile.z)};
  const auto& [a, b, c] = triangle.corners;
  return {a - corner, b - corner, c - corner};
}

// Whether a steep face is too high or too wide, straight up, to be stepped over.
bool is_cliff(const Face& face, const Body& body) {
  const auto& [a, b, c] = face.corners;
  const auto aside = [&](Vec3 corner) { return kit::cross(face.gradient, kit::on_ground(corner)); };
  const auto [least, most] = std::minmax({aside(a), aside(b), aside(c)});
  const double steepness = kit::norm(face.gradient);
  const double run = turn(a, b, c) * steepness / (most - least);
  return run * steepness > body.climb || run > body.radius;
}

Barrier barrier_of(std::span<const Vec3> part, bool is_upright) {
  Barrier barrier;
  if (!is_upright) {
    for (const Vec3& corner : part) barrier.add(corner);
    return barrier;
  }
  Bounds box;
  for (const Vec3& point : part) box.add(point);
  const auto [first, last] =
      std::ranges::minmax(part, {}, box.size().x >= box.size().z ? &Vec3::x : &Vec3::z);
  barrier.add(first);
  barrier.add(last);
  return barrier;
}

}  // namespace

Array<Face> sift_triangles(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                           Candidates& candidates, Memory* memory) {
  Array<Face> faces(memory);
  faces.reserve(request.triangles.size() / 2);
  const bool has_gentle_cliffs = body.clearance * body.gradient < body.climb;
  const double under_feet = body.link_rise + 1 + 2 * body.climb;
  for (std::size_t index = 0; index < request.triangles.size(); ++index) {
    const std::array<Vec3, 3> corners = in_tile(request.triangles[index], request.tile);
    const Bounds box = bounds_of(corners);
    const Lie lie = body.lie_of(request.triangles[index].slope);
    const FloorGroups::Heights floors = groups.heights_near(box);
    const double lowest = box.low.y - body.height;
    if (lie != Lie::wall && (floors.any & groups.bits(lowest, box.high.y + under_feet)) != 0) {
      if (const std::optional<Face> face = Face::of(corners, lie)) faces.push_back(*face);
    }
    // A tread is in the way only as a ceiling. A gentle cliff is met under the knee.
    const double highest =
        box.high.y + 1 - (lie == Lie::steep && has_gentle_cliffs ? 0 : body.climb);
    if (((lie == Lie::tread ? floors.rim : floors.any) & groups.bits(lowest, highest)) != 0) {
      candidates.add(Candidate::Kind::face, index, {corners, lowest, highest});
    }
  }
  return faces;
}

Obstacles::Obstacles(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                     const Ground& ground, Memory* memory)
    : request_(request),
      field_(request.uneroded),
      body_(body),
      groups_(groups),
      ground_(ground),
      tread_depths_(field_.size(), not_sought, memory),
      stairs_reach_the_head_(1.5 * (body.radius + 2) * body.gradient > body.height) {}

void Obstacles::meet(std::uint32_t triangle, FloorId floor, Array<Contact>& contacts) {
  const std::array<Vec3, 3> corners = in_tile(request_.triangles[triangle], request_.tile);
  const Bounds box = bounds_of(corners);
  const Lie lie = body_.lie_of(request_.triangles[triangle].slope);
  const Vec2 centre = centre_of(field_.cell[floor]);
  const bool is_upright = turn(corners[0], corners[1], corners[2]) == 0;
  Contact contact;

  const std::optional<Face> steep = lie == Lie::steep ? Face::of(corners, lie) : std::nullopt;
  const bool cliff = steep && is_cliff(*steep, body_);
  if (cliff && stands_on(*steep, floor)) {
    contact.barrier.add({centre.x, 0, centre.z});
    contact.meet(centre);
    return contacts.push_back(contact);
  }
  // Where a cliff is gentle, the feet reach it before the knees do.
  const double step =
      cliff ? std::min(body_.climb, body_.clearance * kit::norm(steep->gradient)) : body_.climb;
  Band band = band_over(floor, box, is_upright, step);
  const bool may_be_ground =
      !cliff && (stairs_reach_the_head_ || !is_upright || box.high.y < band.top);
  while (band.bottom < std::min(band.top, box.high.y) && band.top > box.low.y) {
    if (box.low.y >= band.bottom && box.high.y <= band.top) {
      contact.barrier = barrier_of(corners, is_upright);
    } else {
      const SmallRing part = part_between(corners, band.bottom, band.top);
      contact.barrier = barrier_of({part.data(), part.size()}, is_upright);
    }
    contact.meet(centre);
    if (contact.distance >= body_.reach()) return;
    const double ground =
        may_be_ground ? walk_up(floor, contact.point, lie == Lie::steep ? Lie::tread : Lie::steep)
                      : -infinity;
    if (ground <= band.bottom) return contacts.push_back(contact);
    band.bottom = ground;
  }
}

// A floor's height is rounded up by less than a step, or is that of something that lies on it. The
// true ground is sought only where that matters.
Obstacles::Band Obstacles::band_over(FloorId floor, const Bounds& box, bool is_upright,
                                     double step) {
  const double height = field_.height[floor];
  const auto is_in_doubt = [&](double limit) {
    const auto is_near = [&](double y) { return y > limit - 1 && y < limit; };
    return is_upright ? is_near(box.low.y) || is_near(box.high.y)
                      : box.low.y < limit && box.high.y > limit - 1;
  };
  if (groups_.lie(floor) == Lie::tread && !is_in_doubt(height + step) &&
      !is_in_doubt(height + body_.height)) {
    return {height + step, height + body_.height - (is_upright ? 1 : 0)};
  }
  const double ground = tread_of(floor).value_or(height);
  return {ground + step, ground + body_.height};
}

// The height of the highest tread in a floor's cell.
std::optional<double> Obstacles::tread_of(FloorId floor) {
  const double height = field_.height[floor];
  float& depth = tread_depths_[floor];
  if (depth == not_sought) {
    const Vec2 centre = centre_of(field_.cell[floor]);
    const std::optional<double> top = ground_.top_at(
        centre.x, centre.z, 0.499, height - body_.link_rise - 1, height + body_.flush, Lie::tread);
    depth = top ? static_cast<float>(std::max(0.0, height - *top)) : no_tread;
  }
  return depth == no_tread ? std::nullopt : std::optional(height - depth);
}

bool Obstacles::stands_on(const Face& face, FloorId floor) {
  const Vec2 centre = centre_of(field_.cell[floor]);
  const double depth = field_.height[floor] - face.height_at(centre);
  return face.overlaps(centre, 0) && depth >= -body_.flush && depth <= body_.link_rise + 1 &&
         !tread_of(floor);
}

// The highest ground on a straight walk towards a point, or two steps on from its end, which make
// up for a point in a wall's cell. A step that is too high does not end the walk: it has its brink.
double Obstacles::walk_up(FloorId floor, Vec2 target, Lie steepest) const {
  const std::int32_t start = field_.height[floor];
  std::int32_t highest = -open_sky;
  bool passes_a_rib = false;
  const auto stand_on = [&](FloorId next) {
    floor = next;
    if (groups_.lie(next) <= steepest) highest = std::max(highest, field_.height[next]);
    passes_a_rib = passes_a_rib || groups_.lie(next) == Lie::wall;
  };
  for (Vec2 way = target - centre_of(field_.cell[floor]);
       std::max(std::abs(way.x), std::abs(way.z)) > 0.5;) {
    const Side side = std::abs(way.x) >= std::abs(way.z) ? (way.x > 0 ? high_x : low_x)
                                                         : (way.z > 0 ? high_z : low_z);
    if (field_.neighbours[floor][side] == no_floor) break;
    stand_on(field_.neighbours[floor][side]);
    way = way - Vec2{1.0 * side_dx[side], 1.0 * side_dz[side]};
  }
  for (int step = 0; step < 2; ++step) {
    FloorId up = floor;
    for (const FloorId next : field_.neighbours[floor]) {
      if (next != no_floor && field_.height[next] > field_.height[up]) up = next;
    }
    if (up == floor) break;
    stand_on(up);
  }
  // A rib of no thickness has no brink. On a slope it is measured from the ground beside it.
  return highest + (passes_a_rib && highest > start ? body_.climb - 1 : body_.flush);
}

}  // namespace navkiln::walls
