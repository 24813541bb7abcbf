#include <fmt/core.h>

#include <algorithm>
#include <navkiln/world.hpp>

#include "names.hpp"
#include "point_text.hpp"
#include "streamed_calls.hpp"

namespace navkiln {
namespace {

// One tile may have an attribute that the original and the other tiles lack.
void require_attribute(const MeshVersion& version, const std::string& name) {
  Names names;
  const auto has_it = [&](const NavMesh& mesh) {
    for (const auto& [other, values] : mesh.attributes) add_new(names, {other});
    return mesh.attributes.contains(name);
  };
  const auto tile_has_it = [&](IdRange<PolygonId> tile) {
    return has_it(version.source_of(tile.first).mesh);
  };
  if (has_it(*version.mesh().original) || std::ranges::any_of(version.laid(), tile_has_it)) return;
  throw Error(fmt::format("the mesh has no attribute \"{}\"", name),
              names.empty() ? "it has none: bake it with the pass that sets this one"
                            : did_you_mean(name, names) + "it has " + join(names));
}

double attribute_of(const MeshVersion& version, const std::string& name, PolygonId polygon) {
  const Source source = version.source_of(polygon);
  const auto found = source.mesh.attributes.find(name);
  if (found != source.mesh.attributes.end()) return found->second[source.polygon];
  require_attribute(version, name);
  return 0;
}

[[noreturn]] void refuse_polygon(PolygonId polygon) {
  throw Error(fmt::format("the world has no polygon {}", polygon.value),
              "give a point that this world answered with, or a polygon of its newest version");
}

// The polygon that an answer named is trusted only if the point still lies in it.
PolygonId ground_under(const MeshVersion& version, const MeshPoint& point, Frame frame) {
  if (version.lies_in(point)) return point.polygon;
  const Snap underfoot{.across = 0, .height = version.mesh().original->agent.height / 2};
  if (const auto found = version.ground().nearest(point.position, underfoot, nullptr)) {
    return found->polygon;
  }
  throw Error("the world has no ground at " + point_text(point.position, frame) + " any more",
              "ask a pinned view of the version that gave the point");
}

}  // namespace

double WorldView::attribute(const std::string& name, const SurfacePoint& point) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->attribute(*timeline_, name, point);
  const auto values = mesh().attributes.find(name);
  if (values != mesh().attributes.end() && values->second.holds(point.origin)) {
    return values->second[point.origin];
  }
  const auto version = timeline_->newest();
  if (mesh().polygons.holds(point.origin)) return attribute_of(version->mesh(), name, point.origin);
  if (point.origin.valid() || !point.polygon.valid()) refuse_polygon(point.origin);
  const MeshPoint place{frame().from_level(point.position), point.polygon};
  return attribute_of(version->mesh(), name, ground_under(version->mesh(), place, frame()));
}

double WorldView::attribute(const std::string& name, PolygonId polygon) const {
  if (is_streamed()) {
    throw Error("a streamed world cannot find a polygon by its number",
                "give a point that it answered with");
  }
  const auto version = timeline_->newest();
  if (!version->mesh().has(polygon)) refuse_polygon(polygon);
  return attribute_of(version->mesh(), name, polygon);
}

}  // namespace navkiln
