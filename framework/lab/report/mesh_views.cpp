// The figures that show meshes from above.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/mesh_set.hpp>

#include "escaping.hpp"
#include "figures.hpp"
#include "svg.hpp"

namespace navkiln::report {
namespace {

constexpr std::size_t most_panels = 12;
constexpr std::size_t most_polygons =
    12'000;  // more are too small to tell apart, and slow the page
constexpr double heading_height = 38;
constexpr double gutter = 16;
constexpr std::array storey_colours{"#dcebf5", "#c6e2e6", "#b4dbc9", "#c2dfae",
                                    "#e2e6a3", "#f5dc9a", "#f5c08c"};

// Fits part of the ground into a window.
struct View {
  Bounds ground;
  Box window;

  [[nodiscard]] double scale() const {
    return std::min((window.width - 8) / ground.size().x, (window.height - 8) / ground.size().z);
  }
  [[nodiscard]] Point at(Vec3 point) const {
    const Vec3 offset = (point - lerp(ground.low, ground.high, 0.5)) * scale();
    return {window.width / 2 + offset.x, window.height / 2 + offset.z};
  }
  [[nodiscard]] std::string step(char command, Vec3 point) const {
    return fmt::format("{}{:.1f} {:.1f}", command, at(point).x, at(point).y);
  }
  [[nodiscard]] bool shows(const Bounds& box) const {
    const Point low = at(box.low);
    const Point high = at(box.high);
    return high.x >= 0 && high.y >= 0 && low.x <= window.width && low.y <= window.height;
  }
};

// Panels in rows, each under a heading of two lines.
struct Sheet {
  std::size_t columns;
  double width;
  double height;

  Sheet(std::size_t panels, double aspect)
      : columns(panels == 4 ? 2 : std::min<std::size_t>(panels, 3)),
        width((figure_width - gutter * static_cast<double>(columns - 1) - 2) /
              static_cast<double>(columns)),
        height(std::min(width * std::clamp(aspect, 0.4, 1.2), 560.0)) {}

  [[nodiscard]] Box window(std::size_t panel) const {
    const std::size_t row = panel / columns;
    return {1 + (width + gutter) * static_cast<double>(panel % columns),
            heading_height + (heading_height + height + 10) * static_cast<double>(row), width,
            height};
  }

  void head(Svg& svg, std::size_t panel, const std::string& name, const std::string& facts) const {
    const Box box = window(panel);
    svg.text({box.left, box.top - 22}, shortened(name, static_cast<std::size_t>(width / 7.2)),
             {"start", ink, true});
    svg.text({box.left, box.top - 7}, facts, {"start", faint_ink});
    svg.rectangle(box, fill("none") + stroke(grid_ink, 1));
  }
};

std::string outline_steps(const NavMesh& mesh, PolygonId polygon, const View& view) {
  std::string steps;
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    steps += view.step(steps.empty() ? 'M' : ' ', mesh.start(edge));
  }
  return steps + 'Z';
}

std::string wall_steps(const NavMesh& mesh, PolygonId polygon, const View& view) {
  std::string steps;
  bool is_on_wall = false;
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    const bool is_wall = !mesh.corners[edge].neighbour.valid();
    if (is_wall && !is_on_wall) steps += view.step('M', mesh.start(edge));
    if (is_wall) steps += view.step(' ', mesh.end(edge));
    is_on_wall = is_wall;
  }
  return steps;
}

// Draws upward in bands of height, so that storeys hide those below. What is over `ceiling` is left
// out.
void draw_mesh(Svg& svg, const NavMesh& mesh, const View& view, double ceiling,
               const char* wall_ink) {
  const Bounds whole = kit::bounds_of(mesh.vertices);
  const double span = std::max(whole.size().y, 2 * mesh.agent.height) * 1.001;
  const double band = std::max(mesh.agent.height / 2, span / 64);
  std::map<int, std::vector<PolygonId>> bands;
  std::size_t shown = 0;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    Bounds box;
    for (const CornerId edge : mesh.polygons[polygon].corners) box.add(mesh.start(edge));
    if (!view.shows(box) || box.low.y > ceiling) continue;
    bands[static_cast<int>((mesh.centre(polygon).y - whole.low.y) / band)].push_back(polygon);
    ++shown;
  }
  for (const auto& [number, polygons] : bands) {
    std::string faces;
    std::string walls;
    for (const PolygonId polygon : polygons) {
      if (shown <= most_polygons) faces += outline_steps(mesh, polygon, view);
      walls += wall_steps(mesh, polygon, view);
    }
    const auto shade = static_cast<std::size_t>(number * band / span * storey_colours.size());
    svg.path(faces, fill(storey_colours.at(shade)) + stroke("#7d93a6", 0.35));
    svg.path(walls, fill("none") + stroke(wall_ink, shown <= most_polygons / 4 ? 0.8 : 0.4));
  }
}

void draw_path(Svg& svg, const std::vector<Vec3>& points, const View& view,
               const std::string& style) {
  std::vector<Point> drawn;
  drawn.reserve(points.size());
  for (const Vec3& point : points) drawn.push_back(view.at(point));
  svg.polyline(drawn, style + R"(stroke-linecap="round")");
}

// An invalid path if there is one, or else the one that is the most too long.
std::optional<std::size_t> worst_query(const LevelResults& level, const Row& row) {
  if (row.mesh_file.empty()) return std::nullopt;
  for (std::size_t i = 0; i < row.answers.size(); ++i) {
    if (row.answers[i].status == "invalid") return i;
  }
  if (row.length_ratios.empty() || row.length_ratios.size() != level.compared.size())
    return std::nullopt;
  return level.compared[std::max_element(row.length_ratios.begin(), row.length_ratios.end()) -
                        row.length_ratios.begin()];
}

void draw_worst_path(Svg& svg, const LevelResults& level, const Row& row, std::size_t query,
                     const Box& window) {
  const MeshSet meshes = MeshSet::load(row.mesh_file);
  const Agent& agent = meshes.mesh()->agent;
  const std::vector<Vec3>& own = row.answers[query].points;
  const std::vector<Vec3>& shortest = level.shortest[query].points;
  Bounds bounds = kit::bounds_of(own);
  bounds.add(kit::bounds_of(shortest));
  const double margin =
      0.12 * ground_distance(bounds.low, bounds.high) + std::max(4 * agent.radius, 1.0);
  const View view{bounds.grown({margin, 0, margin}), window};
  svg.begin_window(window);
  draw_mesh(svg, *meshes.mesh(), view, bounds.high.y + agent.height / 2, "#4a5868");
  draw_path(svg, shortest, view, stroke("#1f8fe0", 4.5) + R"(stroke-opacity="0.75" )");
  draw_path(svg, own, view, stroke("#c2280e", 1.8));
  svg.circle(view.at(own.front()), 4, fill("white") + stroke(ink, 1.5));
  svg.circle(view.at(own.back()), 4, fill(ink) + stroke("white", 1));
  svg.end_window();
}

std::string remark_on_cut(std::size_t panels) {
  return panels > most_panels
             ? fmt::format(" Only the first {} of {} by rank are shown.", most_panels, panels)
             : "";
}

}  // namespace

Figure meshes_figure(const LevelResults& level) {
  std::vector<std::pair<const Row*, Names>> meshes;  // with the variants that have each
  for (const Row& row : level.rows) {
    if (row.mesh_file.empty()) continue;
    auto same = std::find_if(meshes.begin(), meshes.end(), [&](const auto& mesh) {
      return mesh.first->mesh_hash == row.mesh_hash;
    });
    if (same == meshes.end()) same = meshes.insert(same, {&row, {}});
    if (!contains(same->second, bake_name(level, row)))
      same->second.push_back(bake_name(level, row));
  }
  if (meshes.empty()) return {};
  const std::string remark = remark_on_cut(meshes.size());
  meshes.resize(std::min(meshes.size(), most_panels));

  std::vector<MeshSet> loaded;
  Bounds bounds;
  for (const auto& [row, variants] : meshes) {
    bounds.add(kit::bounds_of(loaded.emplace_back(MeshSet::load(row->mesh_file)).mesh()->vertices));
  }
  const Sheet sheet(meshes.size(), bounds.size().z / bounds.size().x);
  Svg svg;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const auto& [row, variants] = meshes[i];
    sheet.head(svg, i, join(variants),
               fmt::format("{} polygons, {} coverage", number_text(row->value("polygons")),
                           value_text(measure_named("coverage"), row->value("coverage"))));
    svg.begin_window(sheet.window(i));
    draw_mesh(svg, *loaded[i].mesh(), {bounds, sheet.window(i)}, infinity, ink);
    svg.end_window();
  }
  return {
      "meshes",
      "The meshes from above, at one scale. Warmer colours are higher, and dark lines are walls." +
          remark,
      svg.finish(sheet.window(meshes.size() - 1).bottom() + 2, "The meshes")};
}

Figure worst_paths_figure(const LevelResults& level) {
  std::vector<std::pair<const Row*, std::size_t>> worst;
  for (const Row& row : level.rows) {
    if (const auto query = worst_query(level, row)) worst.emplace_back(&row, *query);
  }
  if (worst.empty()) return {};
  const std::string remark = remark_on_cut(worst.size());
  worst.resize(std::min(worst.size(), most_panels));

  const Sheet sheet(worst.size(), 0.75);
  Svg svg;
  for (std::size_t i = 0; i < worst.size(); ++i) {
    const auto [row, query] = worst[i];
    const Answer& answer = row->answers[query];
    const double shortest = level.shortest[query].length;
    sheet.head(svg, i, row->variant,
               answer.solved() ? fmt::format("query {}: {} against {}, {:+.1f}%", query,
                                             number_text(answer.length), number_text(shortest),
                                             100 * (answer.length / shortest - 1))
                               : fmt::format("query {}: invalid", query));
    draw_worst_path(svg, level, *row, query, sheet.window(i));
  }
  return {"worst-paths",
          "Each variant's worst path (red) over the shortest (blue), from the hollow mark to the "
          "filled "
          "one. Storeys above the paths are left out." +
              remark,
          svg.finish(sheet.window(worst.size() - 1).bottom() + 2, "The worst paths")};
}

}  // namespace navkiln::report
