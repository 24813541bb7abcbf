// Voxels decide the storeys, and triangles decide the walls.

#include <navkiln/stages/wall_fitter.hpp>

#include "hull.hpp"
#include "part_outlines.hpp"
#include "simplifier/douglas-peucker/chains.hpp"
#include "vertex_heights.hpp"

namespace navkiln::walls {
namespace {

struct Notes final : WallNotes {
  Body body;
  Ground ground;
  FreeParts parts;

  Notes(const Body& agent, Ground faces, FreeParts free)
      : body(agent), ground(std::move(faces)), parts(std::move(free)) {}
};

// An agent that just fills a 2D map's cell still gets through a door of one cell.
double share_for(const TrimRequest& request) {
  const std::optional<GridMap>& map = request.scene.map;
  return map && std::abs(2 * request.agent.radius / map->cell - 1) < 1e-9 ? 0.99 : 1;
}

// Keeps the points that are more than rounding away from the edge between their neighbours.
void keep_bends(const chains::Chain& chain) {
  if (chain.kind == chains::ChainKind::region_border) return;
  constexpr double rounding = 2.0 / lattice;
  // The directions from the last kept point that pass all points since (Zhao and Saalfeld, 1997).
  Vec3 start = chain.points.front();
  kit::Vec2 right;
  kit::Vec2 left;
  double reached = 0;
  for (std::size_t i = 1; i <= chain.last(); ++i) {
    kit::Vec2 way = kit::on_ground(chain.points[i] - start);
    if (reached > rounding &&
        (kit::cross(right, way) < 0 || kit::cross(left, way) > 0 || kit::norm(way) < reached)) {
      chain.keep[i - 1] = 1;
      start = chain.points[i - 1];
      way = kit::on_ground(chain.points[i] - start);
      reached = 0;
    }
    const double length = kit::norm(way);
    if (length <= rounding) continue;
    const kit::Vec2 aside = kit::left_normal(way) * (rounding / length);
    if (reached == 0 || kit::cross(right, way - aside) > 0) right = way - aside;
    if (reached == 0 || kit::cross(left, way + aside) < 0) left = way + aside;
    reached = length;
  }
}

// The parts' own corners keep a little farther than the radius already. Two tangents that meet at
// a sharper turn would do so beyond both.
Leeway leeway_for(double slack, double radius) {
  const double half_turn_cosine = 1 / (1 + slack + 0.03);
  return {.outward = 0.004 * radius,
          .inward = slack * radius,
          .mean_inward = 0.5 * slack * radius,
          .least_cosine = 2 * half_turn_cosine * half_turn_cosine - 1};
}

class Exact final : public WallFitter {
 public:
  static PluginInfo describe() {
    return {
        .name = "exact",
        .summary = "Keeps the agent's radius from the level's own triangles, not from their voxels",
        .citation = "Sander, Gu, Gortler, Hoppe and Snyder, Silhouette Clipping, 2000",
        .capabilities = {Capability::exact_walls},
        .parameters = {
            {.name = "clearance",
             .default_value = 1.0,
             .min = 0.5,
             .max = 1.05,
             .unit = "radii",
             .help = "How far walls keep from obstacles and drops. Rounding may take 0.01"},
            {.name = "slack",
             .default_value = 0.16,
             .min = 0,
             .max = 1,
             .unit = "radii",
             .help = "How much farther they may keep, to save polygons"}}};
  }

  explicit Exact(const Parameters& parameters)
      : clearance_(parameters.number("clearance")), slack_(parameters.number("slack")) {}

  std::unique_ptr<WallNotes> trim(const TrimRequest& request, OpenField& field,
                                  Context& context) const override {
    Memory* memory = context.scratch();
    const Body body(request.agent, request.tile.grid, clearance_ * share_for(request));
    const FloorGroups groups(request, body, memory);
    Barriers barriers(request, body, groups, memory);
    const ConvexParts convex(request, body, groups, barriers, memory);
    FreeParts parts(field, convex, body.radius, memory);
    for (const FloorId floor : parts.cut_floors()) {
      if (!parts.has_a_portal(floor, request.uneroded)) field.block(floor);
    }
    return std::make_unique<Notes>(body, std::move(barriers).take_ground(), std::move(parts));
  }

  Outlines fit(const WallsRequest& request, Context& context) const override {
    Memory* memory = context.scratch();
    if (request.notes == nullptr) return request.contours;  // an agent of no radius
    const auto& notes = static_cast<const Notes&>(*request.notes);

    const Outlines traced = trace_parts(request, notes.parts, memory);
    const Outlines straight =
        chains::simplify_chains({request.tile, request.agent, traced}, keep_bends, memory);
    Outlines outlines =
        progressive_hull(request, straight, leeway_for(slack_, notes.body.radius), memory);
    set_on_the_ground(request.field, notes.ground, notes.body, outlines);
    return outlines;
  }

 private:
  double clearance_;
  double slack_;
};

}  // namespace
}  // namespace navkiln::walls

NAVKILN_PLUGIN(navkiln::walls::Exact)
