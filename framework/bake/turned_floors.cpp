// No single face tells a floor that is wound downward from a ceiling or the underside of a solid.
// So such faces are joined into sheets, and each sheet is judged by the back faces that lie on it.

#include "turned_floors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <numbers>
#include <set>
#include <tuple>

#include "point_text.hpp"

namespace navkiln {
namespace {

using Kind = BackFace::Kind;

struct Face {
  std::array<Vec3, 3> corners;
  PartId part;

  [[nodiscard]] double area() const { return -turn(corners[0], corners[1], corners[2]) / 2; }
  [[nodiscard]] Bounds bounds() const {
    Bounds box;
    for (const Vec3& corner : corners) box.add(corner);
    return box;
  }
};

// Faces that hang together by their corners.
struct Sheet {
  Bounds bounds;
  double area = 0;
  std::set<PartId> parts;
  std::array<std::size_t, 3> back_faces{};  // by kind

  [[nodiscard]] double count(Kind kind) const {
    return static_cast<double>(back_faces[static_cast<std::size_t>(kind)]);
  }
};

// Those that would be floors if they were turned over.
std::vector<Face> downward_faces(const Scene& scene, const Agent& agent) {
  const double least_drop = std::cos(agent.slope * std::numbers::pi / 180) * (1 - 1e-9);
  std::vector<Face> faces;
  for (const SceneTriangle& triangle : scene.triangles) {
    const auto& [a, b, c] = triangle.vertices;
    const Face face{{scene.vertices[a], scene.vertices[b], scene.vertices[c]}, triangle.part};
    if (face.area() <= 0 || scene.parts[triangle.part].two_sided) continue;
    if (2 * face.area() >= least_drop * length(normal_of(scene, triangle))) faces.push_back(face);
  }
  return faces;
}

// Exporters repeat vertices, so corners are known by where they are.
boost::disjoint_sets_with_storage<> join_at_corners(const std::vector<Face>& faces) {
  std::vector<std::pair<std::array<double, 3>, std::size_t>> corners;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (const Vec3& at : faces[i].corners) corners.push_back({{at.x, at.y, at.z}, i});
  }
  std::sort(corners.begin(), corners.end());
  boost::disjoint_sets_with_storage<> joined(faces.size());
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (corners[i].first == corners[i - 1].first) {
      joined.union_set(corners[i].second, corners[i - 1].second);
    }
  }
  return joined;
}

bool comes_before(const BackFace& back, Vec3 point) {
  return std::pair(back.place.z, back.place.x) < std::pair(point.z, point.x);
}

// `sorted` is in the order of `comes_before`. A span is as high as its face gets in the cell.
void count_back_faces(const Face& face, std::span<const BackFace> sorted, double most_above,
                      Sheet& sheet) {
  const auto& [a, b, c] = face.corners;
  const Bounds box = face.bounds();
  const auto skip_to = [&](auto from, double x, double z) {
    return std::lower_bound(from, sorted.end(), Vec3{x, 0, z}, comes_before);
  };
  auto back = skip_to(sorted.begin(), box.low.x, box.low.z);
  while (back != sorted.end() && back->place.z <= box.high.z) {
    const Vec3 place = back->place;
    if (place.x < box.low.x || place.x > box.high.x) {
      back = skip_to(back, place.x < box.low.x ? box.low.x : infinity, place.z);
      continue;
    }
    if (turn(a, b, place) <= 0 && turn(b, c, place) <= 0 && turn(c, a, place) <= 0 &&
        std::abs(place.y - height_on_plane(place, a, b, c)) <= most_above) {
      ++sheet.back_faces[static_cast<std::size_t>(back->kind)];
    }
    ++back;
  }
}

bool is_a_floor(const Sheet& sheet, const Agent& agent, double cell) {
  const double width = std::max(2 * agent.radius, 4 * cell);
  if (sheet.area < width * width) return false;
  if (sheet.count(Kind::seam) * cell >= width) return true;
  const double spacing = BackFace::spacing * cell;
  return sheet.count(Kind::ceiling) == 0 && sheet.area >= 9 * width * width &&
         sheet.count(Kind::alone) * spacing * spacing >= sheet.area / 2;
}

// The largest first.
std::vector<Sheet> turned_floors(const Scene& scene, const Settings& settings,
                                 std::vector<BackFace> back_faces) {
  std::ranges::sort(back_faces,
                    [](const BackFace& a, const BackFace& b) { return comes_before(a, b.place); });
  const Agent& agent = settings.agents.front();
  const std::vector<Face> faces = downward_faces(scene, agent);
  boost::disjoint_sets_with_storage<> joined = join_at_corners(faces);
  const double most_above = settings.grid.cell_height + settings.grid.cell;
  std::map<std::size_t, Sheet> sheets;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Sheet& sheet = sheets[joined.find_set(i)];
    sheet.bounds.add(faces[i].bounds());
    sheet.area += faces[i].area();
    sheet.parts.insert(faces[i].part);
    count_back_faces(faces[i], back_faces, most_above, sheet);
  }
  std::vector<Sheet> floors;
  for (auto& [root, sheet] : sheets) {
    if (is_a_floor(sheet, agent, settings.grid.cell)) floors.push_back(std::move(sheet));
  }
  std::ranges::sort(floors, {}, [](const Sheet& sheet) {
    const Vec3 low = sheet.bounds.low;
    return std::tuple(-static_cast<float>(sheet.area), low.x, low.y, low.z);
  });
  return floors;
}

constexpr std::size_t most_listed = 3;

std::string describe(const Sheet& sheet, const Scene& scene, Frame frame) {
  std::vector<std::string> names;
  for (const PartId part : sheet.parts) {
    for (const std::string& name : scene.parts[part].names) {
      const std::string quoted = '"' + name + '"';
      if (name.empty() || std::ranges::count(names, quoted) > 0) continue;
      if (names.size() <= most_listed) names.push_back(quoted);
    }
  }
  if (names.size() > most_listed) names.back() = "...";
  const auto text = [&](Vec3 point) {
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    return point_text({rounded(point.x), rounded(point.y), rounded(point.z)}, frame);
  };
  return fmt::format(
      "an area of {:.4g} in {} from {} to {}", sheet.area,
      names.empty() ? "a part with no name" : fmt::format("the part {}", fmt::join(names, ", ")),
      text(sheet.bounds.low), text(sheet.bounds.high));
}

}  // namespace

std::string winding_warning(const Level& level, const Settings& settings,
                            std::span<const std::vector<BackFace>> by_tile) {
  std::vector<BackFace> all;
  for (const std::vector<BackFace>& tile : by_tile) all.insert(all.end(), tile.begin(), tile.end());
  if (std::ranges::all_of(all, [](const BackFace& back) { return back.kind == Kind::ceiling; })) {
    return {};
  }
  const std::vector<Sheet> floors = turned_floors(level.scene, settings, std::move(all));
  if (floors.empty()) return {};
  std::vector<std::string> listed;
  for (const Sheet& floor : std::span(floors).first(std::min(floors.size(), most_listed))) {
    listed.push_back(describe(floor, level.scene, settings.input.frame));
  }
  if (floors.size() > most_listed) {
    listed.push_back(fmt::format("and {} more", floors.size() - most_listed));
  }
  return fmt::format(
      "faces that seem to be floor are wound downward, so they are not walkable: {}\nflip their "
      "normals, as a mirrored copy needs, or try --set input.two_sided=true",
      fmt::join(listed, "; "));
}

}  // namespace navkiln
