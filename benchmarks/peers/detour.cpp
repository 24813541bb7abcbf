#include "peers/detour.hpp"

#include "shared/detour/loading.hpp"

namespace navkiln::peers {
namespace {

using namespace detour;

// Detour counts from the mesh's least corner, which keeps its floats precise.
Vec3 least_corner(const NavMesh& mesh) {
  Bounds bounds;
  for (const Vec3 vertex : mesh.vertices) bounds.add(vertex);
  return bounds.low;
}

}  // namespace

Detour::Detour(const NavMesh& mesh, Snap snap)
    : origin_(least_corner(mesh)), reach_(narrow({snap.across, snap.height, snap.across})) {
  const LayoutOptions options{
      .origin = origin_, .search_only = true, .wide_references = has_wide_references};
  const Layout layout = lay_out(mesh, options);
  mesh_ = load(encode(mesh, layout, options));
  query_ = query_on(*mesh_, layout);
  polygons_ = static_cast<int>(layout.placements.size());
  corridor_.resize(polygons_ + spare_nodes);
  points_.resize(3 * corridor_.size());
}

bool Detour::find_path(Vec3 from, Vec3 to) {
  struct End {
    dtPolyRef polygon = 0;
    std::array<float, 3> position{};
  };
  const auto snapped = [&](Vec3 point) {
    End end;
    query_->findNearestPoly(narrow(point - origin_).data(), reach_.data(), &filter_, &end.polygon,
                            end.position.data());
    return end;
  };
  const auto complete = [](dtStatus status) { return status == DT_SUCCESS; };

  const End start = snapped(from);
  const End goal = snapped(to);
  const int capacity = static_cast<int>(corridor_.size());
  int crossed = 0;
  point_count_ = 0;
  return complete(query_->findPath(start.polygon, goal.polygon, start.position.data(),
                                   goal.position.data(), &filter_, corridor_.data(), &crossed,
                                   capacity)) &&
         complete(query_->findStraightPath(start.position.data(), goal.position.data(),
                                           corridor_.data(), crossed, points_.data(), nullptr,
                                           nullptr, &point_count_, capacity));
}

double Detour::ground_length() const {
  const auto point = [&](int i) { return Vec3{points_[3 * i], 0, points_[3 * i + 2]}; };
  double sum = 0;
  for (int i = 1; i < point_count_; ++i) sum += ground_distance(point(i - 1), point(i));
  return sum;
}

}  // namespace navkiln::peers
