#include "obstacles.hpp"

#include <navkiln/kit/geometry/bounds.hpp>
#include <tuple>
#include <utility>

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

// The share of the way to a gentle cliff that the feet may go, so that rounding puts none on it.
constexpr double to_the_foot = 0.99;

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

// For a ramp or a sloping ceiling, the planes between which a floor may meet it.
Lanes slab_of(const std::array<Vec3, 3>& corners, Vec3 normal, const Body& body) {
  const Vec2 gradient = gradient_of(normal);
  const double height = corners[0].y - kit::dot(gradient, kit::on_ground(corners[0]));
  const double rounding = 1e-6 * std::abs(height) + 1.0 / 16;  // of floats
  const double rise = kit::norm(gradient) * body.reach() + rounding;
  return lanes_of(gradient.x, gradient.z, height - rise - body.height,
                  height + rise + 1 - body.climb);
}

}  // namespace

Array<Face> sift_triangles(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                           Candidates& candidates, Memory* memory) {
  Array<Face> faces(memory);
  faces.reserve(request.triangles.size() / 2);
  const bool has_gentle_cliffs = body.clearance * body.gradient < body.climb;
  const double rise = body.link_rise + 1;
  for (std::size_t index = 0; index < request.triangles.size(); ++index) {
    const std::array<Vec3, 3> corners = in_tile(request.triangles[index], request.tile);
    const Box box = Box::of(corners);
    const FloorGroups::Heights floors = groups.heights_near(box);
    const Slope slope = request.triangles[index].slope;
    const Lie lie = body.lie_of(slope);
    const double bottom = box.low[1];
    const double top = box.high[1];
    const double lowest = bottom - body.height;
    if (lie != Lie::wall && (floors.any & groups.bits(lowest, top + rise + 2 * body.climb)) != 0) {
      if (std::optional<Face> face = Face::of(corners, lie)) {
        const std::uint64_t beside = groups.bits(bottom - rise, top + rise);
        face->may_have_brinks = (floors.any & beside) != 0;
        face->may_bear_floors = (floors.steep & beside) != 0;
        faces.push_back(*face);
      }
    }
    // A tread is in the way only as a ceiling. A gentle cliff is met under the knee.
    const double highest = top + 1 - (lie == Lie::steep && has_gentle_cliffs ? 0 : body.climb);
    if (((lie == Lie::tread ? floors.rim : floors.any) & groups.bits(lowest, highest)) != 0 &&
        candidates.add(Candidate::Kind::face, index, corners, box.between(lowest, highest)) &&
        body.is_ramp_or_sloping_ceiling(slope)) {
      const Vec3 normal = normal_of(corners);
      if (normal.y != 0) candidates.set_slab_of_last(slab_of(corners, normal, body));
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
      of_triangle_(request.triangles.size(), nullptr, memory),
      obstacles_(memory),
      stairs_reach_the_head_(1.5 * (body.radius + 2) * body.gradient > body.height) {}

Obstacles::Obstacle& Obstacles::obstacle_of(std::uint32_t triangle) {
  if (of_triangle_[triangle] != nullptr) return *of_triangle_[triangle];
  const std::array<Vec3, 3> corners = in_tile(request_.triangles[triangle], request_.tile);
  const auto& [a, b, c] = corners;
  Obstacle& obstacle =
      obstacles_.emplace_back(Obstacle{.corners = corners,
                                       .low = std::min({a.y, b.y, c.y}),
                                       .high = std::max({a.y, b.y, c.y}),
                                       .lie = body_.lie_of(request_.triangles[triangle].slope),
                                       .is_upright = turn(a, b, c) == 0,
                                       .step = body_.climb});
  obstacle.leans = !obstacle.is_upright && obstacle.lie != Lie::tread &&
                   request_.triangles[triangle].slope < 18000 - body_.slope;
  const Vec3 normal = normal_of(corners);
  if (!obstacle.is_upright) obstacle.gradient = gradient_of(normal);
  obstacle.is_cliff =
      obstacle.lie == Lie::steep && normal.y > 0 && is_cliff(obstacle.face(), body_);
  if (obstacle.is_cliff) {
    // Where a cliff is gentle, the feet reach it before the knees do.
    obstacle.step =
        std::min(body_.climb, to_the_foot * body_.clearance * kit::norm(obstacle.gradient));
  }
  return *(of_triangle_[triangle] = &obstacle);
}

bool Obstacles::Obstacle::may_reach(const Band& wanted, Vec2 point, double reach) const {
  if (is_upright) return true;
  const double height = face().height_at(point) - kit::dot(wanted.tilt, point);
  const double miss = std::max(wanted.bottom - height, height - wanted.top);
  const Vec2 rise = (gradient - wanted.tilt) * reach;
  return miss * std::abs(miss) <= kit::dot(rise, rise);
}

const Barrier* Obstacles::Obstacle::part_in(Band wanted) {
  std::array<Vec3, 3> sheared = corners;
  for (Vec3& corner : sheared) corner.y -= kit::dot(wanted.tilt, kit::on_ground(corner));
  const auto [least, most] = std::minmax({sheared[0].y, sheared[1].y, sheared[2].y});
  if (wanted.bottom >= std::min(wanted.top, most) || wanted.top <= least) return nullptr;
  wanted = {std::max(wanted.bottom, least), std::min(wanted.top, most), wanted.tilt};
  if (std::tie(wanted.bottom, wanted.top, wanted.tilt.x, wanted.tilt.z) ==
      std::tie(band.bottom, band.top, band.tilt.x, band.tilt.z)) {
    return &part;
  }
  band = wanted;
  const SmallRing ring = part_between(sheared, band.bottom, band.top);
  if (!is_upright) return &(part = Barrier({ring.data(), ring.size()}));

  const Vec3 size = kit::bounds_of(corners).size();
  const auto [first, last] = std::ranges::minmax(ring, {}, size.x >= size.z ? &Vec3::x : &Vec3::z);
  return &(part = Barrier(std::array{first, last}));
}

void Obstacles::meet(std::uint32_t triangle, FloorId floor, Array<Contact>& contacts) {
  Obstacle& obstacle = obstacle_of(triangle);
  const Vec2 centre = centre_of(field_.cell[floor]);
  if (obstacle.is_cliff && stands_on(obstacle.face(), floor)) {
    contacts.emplace_back(*obstacle.part_in({-infinity, infinity}), centre);
    return;
  }
  Band band = band_over(floor, obstacle);
  const bool may_be_ground =
      !obstacle.is_cliff &&
      (stairs_reach_the_head_ || !obstacle.is_upright || obstacle.high < band.top);
  while (obstacle.may_reach(band, centre, body_.reach())) {
    const Barrier* part = obstacle.part_in(band);
    if (part == nullptr) return;
    const Contact contact(*part, centre);
    if (contact.distance >= body_.reach()) return;
    if (!may_be_ground) return contacts.push_back(contact);
    const double tilt = kit::dot(band.tilt, contact.point);
    double ground =
        walk_up(floor, contact.point, obstacle.lie == Lie::steep ? Lie::tread : Lie::steep);
    if (ground - tilt > band.bottom && obstacle.lie != Lie::tread)
      ground = one_step_up(floor, contact, ground);
    if (ground - tilt <= band.bottom) return contacts.push_back(contact);
    band.bottom = ground - tilt;
  }
}

// A floor's height is rounded up by less than a step, or is that of something that lies on it. The
// true ground is sought only where that matters.
Obstacles::Band Obstacles::band_over(FloorId floor, const Obstacle& obstacle) {
  const double height = field_.height[floor];
  const auto is_in_doubt = [&](double limit) {
    const auto is_near = [&](double y) { return y > limit - 1 && y < limit; };
    return obstacle.is_upright ? is_near(obstacle.low) || is_near(obstacle.high)
                               : obstacle.low < limit && obstacle.high > limit - 1;
  };
  if (groups_.lie(floor) == Lie::tread && !obstacle.is_cliff &&
      !is_in_doubt(height + obstacle.step) && !is_in_doubt(height + body_.height)) {
    return {height + obstacle.step, height + body_.height - (obstacle.is_upright ? 1 : 0)};
  }
  const std::optional<Ground::Top>& tread = tread_of(floor);
  if (tread && obstacle.leans) return band_along(*tread->face, obstacle);
  const double ground = tread ? std::min(tread->height, height) : height;
  return {ground + obstacle.step, ground + body_.height};
}

// On a ramp, the body meets a leaning face along a line that is not level. With a band that follows
// the ramp, all its cells get that same line, and the wall has no teeth. The band is narrowed or
// widened, since the margin round it is not measured straight towards the face.
Obstacles::Band Obstacles::band_along(const Face& tread, const Obstacle& obstacle) const {
  const Vec2 gradient = obstacle.gradient;
  const double to_foot = body_.clearance * kit::norm(gradient - tread.gradient);
  const double wider = body_.clearance * kit::norm(gradient) - to_foot;
  const double step = obstacle.is_cliff ? std::min(body_.climb - wider, to_the_foot * to_foot)
                                        : body_.climb - wider;
  const double ground = tread.height_at({});
  return {ground + step, ground + body_.height + wider, tread.gradient};
}

// The highest tread in a floor's cell.
const std::optional<Ground::Top>& Obstacles::tread_of(FloorId floor) {
  if (std::exchange(probed_, floor) == floor) return tread_;
  const double height = field_.height[floor];
  const Vec2 centre = centre_of(field_.cell[floor]);
  return tread_ = ground_.top_at(centre.x, centre.z, 0.499, height - body_.link_rise - 1,
                                 height + body_.flush, Lie::tread);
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

// A step that is too high has its brink at the top, which a chamfer sets back from its face. So a
// face is climbed only as far as one step from the tread before it, and at most to `limit`.
double Obstacles::one_step_up(FloorId floor, const Contact& contact, double limit) const {
  if (contact.distance == 0) return limit;
  const Vec2 way = (centre_of(field_.cell[floor]) - contact.point) * (1 / contact.distance);
  const double stride = 0.9 * body_.least_tread();
  double reached = -infinity;
  for (int strides = 1; strides <= 5 && reached < limit; ++strides) {
    if (reached > -infinity && strides * stride > body_.crack()) break;
    const Vec2 foot = contact.point + way * (strides * stride);
    const std::optional<Ground::Top> top = ground_.top_at(
        foot.x, foot.z, 1.0 / 4096, groups_.foot(floor) - 1, limit + body_.climb, Lie::steep);
    if (!top) return limit;
    if (top->face->lie != Lie::tread) continue;
    reached =
        std::max(reached, std::max(top->height, top->face->height_at(contact.point)) + body_.climb);
  }
  return reached > -infinity ? std::min(reached, limit) : limit;
}

}  // namespace navkiln::walls
