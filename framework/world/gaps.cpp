#include "gaps.hpp"

#include <algorithm>

#include "area_costs.hpp"
#include "islands.hpp"

namespace navkiln {
namespace {

using Segment = std::array<Vec3, 2>;

double width_of(const Segment& gap) { return distance(gap[0], gap[1]); }

// How far along the segment, from 0 to 1, it is nearest to the point.
double share_nearest(const Segment& segment, Vec3 point) {
  const Vec3 way = segment[1] - segment[0];
  return dot(way, way) > 0 ? std::clamp(dot(point - segment[0], way) / dot(way, way), 0.0, 1.0) : 0;
}

struct Approach {
  Segment line;
  double breadth = 0;  // how far the two borders run side by side
};

// Parallel segments meet in the middle of the stretch that they share.
Approach approach_of(const Segment& a, const Segment& b) {
  const Vec3 way_a = a[1] - a[0];
  const Vec3 way_b = b[1] - b[0];
  const Vec3 normal = cross(way_a, way_b);
  const bool parallel = dot(normal, normal) <= 1e-12 * dot(way_a, way_a) * dot(way_b, way_b);
  const double first = share_nearest(a, b[0]);
  const double last = share_nearest(a, b[1]);
  const double share =
      parallel ? (first + last) / 2
               : std::clamp(dot(cross(b[0] - a[0], way_b), normal) / dot(normal, normal), 0.0, 1.0);
  const Vec3 on_b = lerp(b[0], b[1], share_nearest(b, lerp(a[0], a[1], share)));
  return {{lerp(a[0], a[1], share_nearest(a, on_b)), on_b},
          parallel ? std::abs(last - first) * length(way_a) : 0};
}

}  // namespace

// Of gaps that are equally wide it keeps the broadest: the middle of a door, and not its post.
class GapFinder::Narrowest {
 public:
  explicit Narrowest(double epsilon) : epsilon_(epsilon) {}

  void offer(Approach approach, bool turned) {
    const double width = width_of(approach.line);
    if (width > reach()) return;
    if (width >= width_ - epsilon_ && approach.breadth <= best_.breadth) return;
    if (turned) std::swap(approach.line[0], approach.line[1]);
    best_ = approach;
    width_ = std::min(width_, width);
  }

  [[nodiscard]] double reach() const { return width_ + epsilon_; }
  [[nodiscard]] const Segment& line() const { return best_.line; }

 private:
  double epsilon_;
  double width_ = infinity;
  Approach best_;
};

GapFinder::GapFinder(const NavMesh& mesh, const MeshIndex& index, const Settings& settings,
                     const PathOptions& asked)
    : mesh_(mesh), index_(index), frame_(settings.input.frame), snap_(settings.snap) {
  AreaCosts room;
  costs_ = CostTable(index, areas_in_use(mesh), settings.costs)
               .with({asked.costs, asked.avoid, asked.require}, room);
  label_patches();
  backward_.resize(onward_.size());
  const MeshView& view = index.mesh();
  for (const PassageId id : view.passages.ids()) {
    const Passage& passage = view.passages[id];
    const PatchId from = patch_of_[passage.from.polygon];
    const PatchId to = patch_of_[passage.to.polygon];
    if (!from.valid() || !to.valid() || from == to || !costs_.allows(passage.area)) continue;
    onward_[from].push_back(to);
    backward_[to].push_back(from);
  }
}

FailedRoute GapFinder::explain(const Path& path) {
  FailedRoute failure;
  for (std::size_t i = 0; i < failure.ends.size(); ++i) {
    const MeshPoint off_mesh{frame_.from_level(path.ends[i].position)};
    failure.ends[i] = path.ends[i].polygon.valid()
                          ? index_.nearest(off_mesh.position, snap_, &costs_).value_or(off_mesh)
                          : off_mesh;
  }
  const auto& [start, goal] = failure.ends;
  if (!start.polygon.valid() || !goal.polygon.valid()) return failure;
  const std::pair patches{patch_of_[start.polygon], patch_of_[goal.polygon]};
  const auto [known, is_new] = known_.try_emplace(patches);
  if (is_new) known->second = gap_between(patches.first, patches.second);
  failure.gap = known->second;
  return failure;
}

void GapFinder::label_patches() {
  patch_of_.resize(mesh_.polygons.size());
  std::vector<PolygonId> open;
  const auto take = [&](PolygonId polygon) {
    if (!polygon.valid() || patch_of_[polygon].valid()) return;
    if (!costs_.allows(mesh_.polygons[polygon].area)) return;
    patch_of_[polygon] = onward_.next_id();
    open.push_back(polygon);
  };
  for (const PolygonId seed : mesh_.polygons.ids()) {
    take(seed);
    if (open.empty()) continue;
    while (!open.empty()) {
      const PolygonId polygon = open.back();
      open.pop_back();
      for (const CornerId edge : mesh_.polygons[polygon].corners)
        take(mesh_.corners[edge].neighbour);
    }
    onward_.emplace_back();
  }
}

std::vector<bool> GapFinder::reached(PatchId first, const PatchLinks& links) const {
  std::vector<bool> seen(onward_.size());
  seen[first.value] = true;
  for (std::vector open{first}; !open.empty();) {
    const PatchId patch = open.back();
    open.pop_back();
    for (const PatchId next : links[patch]) {
      if (!seen[next.value]) open.push_back(next);
      seen[next.value] = true;
    }
  }
  return seen;
}

std::vector<PolygonId> GapFinder::polygons_of(const std::vector<bool>& patches) const {
  std::vector<PolygonId> polygons;
  for (const PolygonId polygon : patch_of_.ids()) {
    if (patch_of_[polygon].valid() && patches[patch_of_[polygon].value])
      polygons.push_back(polygon);
  }
  return polygons;
}

std::optional<Segment> GapFinder::gap_between(PatchId start, PatchId goal) const {
  const std::vector<bool> from_start = reached(start, onward_);
  if (from_start[goal.value]) return std::nullopt;
  const std::vector<PolygonId> near_side = polygons_of(from_start);
  const std::vector<PolygonId> far_side = polygons_of(reached(goal, backward_));
  if (near_side.size() <= far_side.size()) return closest_points(near_side, far_side);
  const Segment back = closest_points(far_side, near_side);
  return Segment{back[1], back[0]};
}

// From `few` to `many`. Only the former get a tree, so a small island costs one pass over the rest.
Segment GapFinder::closest_points(const std::vector<PolygonId>& few,
                                  const std::vector<PolygonId>& many) const {
  std::vector<Bounds> boxes;
  boxes.reserve(few.size());
  for (const PolygonId polygon : few) boxes.push_back(box_of(polygon));
  const BoxTree tree(boxes);

  Narrowest best(index_.epsilon());
  for (const PolygonId polygon : many) {
    const Bounds box = box_of(polygon);
    const double radius = length(box.size()) / 2;
    const double reach = best.reach();
    double reach_squared = std::pow(reach + radius, 2);
    const auto visit = [&](std::uint32_t other) {
      offer_from_border(few[other], polygon, false, best);
      offer_from_border(polygon, few[other], true, best);
      reach_squared = std::pow(best.reach() + radius, 2);
    };
    tree.for_each_nearest_first(box.grown({reach, reach, reach}), lerp(box.low, box.high, 0.5),
                                reach_squared, visit);
  }
  return best.line();
}

// The lines from where a polygon ends its patch to another polygon, beside, over or under it.
void GapFinder::offer_from_border(PolygonId polygon, PolygonId other, bool turned,
                                  Narrowest& best) const {
  for (const CornerId edge : mesh_.polygons[polygon].corners) {
    const PolygonId neighbour = mesh_.corners[edge].neighbour;
    if (neighbour.valid() && patch_of_[neighbour].valid()) continue;
    const Segment border{mesh_.start(edge), mesh_.end(edge)};
    for (const CornerId side : mesh_.polygons[other].corners) {
      best.offer(approach_of(border, {mesh_.start(side), mesh_.end(side)}), turned);
    }
    for (const Vec3 end : border) {
      if (!index_.covers(other, end)) continue;
      best.offer({.line = {end, {end.x, index_.height(other, end), end.z}}}, turned);
    }
  }
}

Bounds GapFinder::box_of(PolygonId polygon) const {
  Bounds box;
  for (const CornerId corner : mesh_.polygons[polygon].corners) box.add(mesh_.start(corner));
  return box;
}

std::vector<std::optional<Gap>> narrowest_gaps(const MeshSet& meshes, const Config& config,
                                               const ExportOptions& options) {
  const NavMesh& mesh = *meshes.mesh(options.agent);
  const Settings settings(meshes, config);
  const MeshIndex index(mesh, settings.snap);
  GapFinder finder(mesh, index, settings, options.asked);
  std::vector<std::optional<Gap>> gaps(options.paths.size());
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    if (options.paths[i].status == PathStatus::ok) continue;
    if (const auto gap = finder.explain(options.paths[i]).gap) {
      gaps[i] = {meshes.frame.to_level((*gap)[0]), meshes.frame.to_level((*gap)[1])};
    }
  }
  return gaps;
}

}  // namespace navkiln
