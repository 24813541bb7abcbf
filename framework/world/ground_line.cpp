#include "ground_line.hpp"

#include <algorithm>

namespace navkiln {
namespace {

// A point of the ground's profile under a line.
struct Sample {
  double along = 0;
  double height = 0;
};

class Profile {
 public:
  Profile(Vec3 from, Vec3 to, double epsilon, Memory* memory)
      : from_(from), length_(ground_distance(from, to)), epsilon_(epsilon), samples_(memory) {
    if (length_ > 0) direction_ = (to - from) * (1 / length_);
    samples_.push_back({length_, to.y});
  }

  // Samples an edge of the detail where it crosses the line, or starts on it.
  void add_edge(Vec3 a, Vec3 b) {
    const double side_a = turn({}, direction_, a - from_);
    const double side_b = turn({}, direction_, b - from_);
    const bool starts_on_it = std::abs(side_a) <= epsilon_;
    if (!starts_on_it && (side_a > 0) == (side_b > 0)) return;
    const Vec3 point = starts_on_it ? a : lerp(a, b, side_a / (side_a - side_b));
    const double along = ground_dot(point - from_, direction_);
    if (along > gap() && along < length_ - gap()) samples_.push_back({along, point.y});
  }

  // Without the samples that lie in line with their neighbours.
  Array<Vec3> bends() {
    std::sort(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) {
      return std::pair(a.along, a.height) < std::pair(b.along, b.height);
    });
    const auto at_one_place = [&](const Sample& a, const Sample& b) {
      return b.along - a.along <= gap();
    };
    samples_.erase(std::unique(samples_.begin(), samples_.end(), at_one_place), samples_.end());

    Array<Vec3> points(samples_.get_allocator());
    Sample kept{0, from_.y};
    for (std::size_t i = 0; i + 1 < samples_.size(); ++i) {
      const Sample here = samples_[i];
      const Sample next = samples_[i + 1];
      const double share = (here.along - kept.along) / (next.along - kept.along);
      if (std::abs(std::lerp(kept.height, next.height, share) - here.height) <= gap()) continue;
      const Vec3 point = from_ + direction_ * here.along;
      points.push_back({point.x, here.height, point.z});
      kept = here;
    }
    return points;
  }

 private:
  // Less than this is rounding, or too little to see.
  [[nodiscard]] double gap() const { return std::max(16 * epsilon_, 1e-6); }

  Vec3 from_;
  Vec3 direction_{1, 0, 0};
  double length_;
  double epsilon_;
  Array<Sample> samples_;
};

}  // namespace

Array<Vec3> slope_changes(const MeshLookup& queries, const MeshPoint& from, const MeshPoint& to,
                          const Corridor& crossed, Memory* memory) {
  const MeshView& mesh = queries.mesh();
  Profile profile(from.position, to.position, queries.epsilon(), memory);
  const auto add_polygon = [&](PolygonId polygon) {
    const Source source = queries.source_of(polygon);
    for (const TriangleId triangle : source.triangles()) {
      const auto [a, b, c] = source.corners(triangle);
      profile.add_edge(a, b);
      profile.add_edge(b, c);
      profile.add_edge(c, a);
    }
  };
  add_polygon(from.polygon);
  for (const CornerId portal : crossed) add_polygon(mesh.corners[portal].neighbour);
  return profile.bends();
}

}  // namespace navkiln
