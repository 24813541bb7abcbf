#include "peers/detour.hpp"

#include <navkiln/kit/geometry/bounds.hpp>

#include "shared/detour/loading.hpp"

namespace navkiln::peers {
namespace {

using namespace detour;

// Detour counts from the mesh's least corner, which keeps its floats precise.
Vec3 least_corner(const NavMesh& mesh) { return kit::bounds_of(mesh.vertices).low; }

Label label_of(Area area) { return {.area = static_cast<std::uint8_t>(area)}; }

std::vector<Connection> connections_of(const NavMesh& mesh) {
  std::vector<Connection> connections;
  connections.reserve(mesh.links.size());
  for (const Link& link : mesh.links) {
    connections.push_back({link.name, link.from, link.to, link.both_ways,
                           label_of(find_area(mesh.area_names, link.area))});
  }
  return connections;
}

}  // namespace

Detour::Detour(const NavMesh& mesh, Snap snap, std::span<const double> costs)
    : origin_(least_corner(mesh)), reach_(narrow({snap.across, snap.height, snap.across})) {
  const LayoutOptions options{
      .origin = origin_, .search_only = true, .wide_references = has_wide_references};
  const Layout layout = lay_out(mesh, options, connections_of(mesh));
  std::vector<Label> labels;
  for (const Polygon& polygon : mesh.polygons) labels.push_back(label_of(polygon.area));
  mesh_ = load(encode(mesh, layout, options, labels));
  for (std::size_t area = 0; area < costs.size(); ++area) {
    filter_.setAreaCost(static_cast<int>(area), static_cast<float>(costs[area]));
  }
  query_ = query_on(*mesh_, layout);
  polygons_ = static_cast<int>(layout.placements.size());
  corridor_.resize(polygons_ + mesh.links.size() + spare_nodes);
  points_.resize(3 * corridor_.size());
}

bool Detour::find_path(Vec3 from, Vec3 to) {
  const auto snapped = [&](Vec3 point) {
    End end;
    query_->findNearestPoly(narrow(point - origin_).data(), reach_.data(), &filter_, &end.polygon,
                            end.position.data());
    return end;
  };
  const auto complete = [](dtStatus status) { return status == DT_SUCCESS; };

  start_ = snapped(from);
  goal_ = snapped(to);
  const int capacity = static_cast<int>(corridor_.size());
  point_count_ = 0;
  return complete(query_->findPath(start_.polygon, goal_.polygon, start_.position.data(),
                                   goal_.position.data(), &filter_, corridor_.data(), &crossed_,
                                   capacity)) &&
         complete(query_->findStraightPath(start_.position.data(), goal_.position.data(),
                                           corridor_.data(), crossed_, points_.data(), nullptr,
                                           nullptr, &point_count_, capacity));
}

double Detour::ground_length() const {
  double sum = 0;
  for (int i = 1; i < point_count_; ++i) sum += ground_distance(point(i - 1), point(i));
  return sum;
}

// The same line again, now with a point wherever the area changes.
double Detour::ground_cost() {
  std::vector<dtPolyRef> entered(corridor_.size());
  query_->findStraightPath(start_.position.data(), goal_.position.data(), corridor_.data(),
                           crossed_, points_.data(), nullptr, entered.data(), &point_count_,
                           static_cast<int>(entered.size()), DT_STRAIGHTPATH_AREA_CROSSINGS);
  double sum = 0;
  for (int i = 1; i < point_count_; ++i) {
    unsigned char area = 0;
    mesh_->getPolyArea(entered[i - 1], &area);
    sum += filter_.getAreaCost(area) * ground_distance(point(i - 1), point(i));
  }
  return sum;
}

}  // namespace navkiln::peers
