// No single face tells a floor that is wound downward from a ceiling or the underside of a solid.
// So such faces are joined into sheets, and each sheet is judged by the back faces that lie on it.

#include "turned_floors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>

#include "corner_shells.hpp"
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
  Vec3 corner;                              // any
  std::array<std::size_t, 4> back_faces{};  // by kind

  [[nodiscard]] double count(Kind kind) const {
    return static_cast<double>(back_faces[static_cast<std::size_t>(kind)]);
  }
};

// Those that would be floors if they were turned over.
std::vector<Face> downward_faces(const Scene& scene, const Agent& agent) {
  const double least_drop = kit::cos(agent.slope * std::numbers::pi / 180) * (1 - 1e-9);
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
  std::unordered_map<std::array<double, 3>, std::size_t, boost::hash<std::array<double, 3>>>
      first_at;
  first_at.reserve(2 * faces.size());
  boost::disjoint_sets_with_storage<> joined(faces.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (const Vec3& at : faces[i].corners) {
      joined.union_set(i, first_at.try_emplace({at.x, at.y, at.z}, i).first->second);
    }
  }
  return joined;
}

bool comes_before(const BackFace& back, Vec3 point) {
  return std::pair(back.place.z, back.place.x) < std::pair(point.z, point.x);
}

void sort_by_place(std::vector<BackFace>& back_faces) {
  std::ranges::stable_sort(
      back_faces, [](const BackFace& a, const BackFace& b) { return comes_before(a, b.place); });
}

std::vector<BackFace> listed(std::span<const std::vector<BackFace>> by_tile) {
  std::vector<BackFace> all;
  for (const std::vector<BackFace>& tile : by_tile) all.insert(all.end(), tile.begin(), tile.end());
  return all;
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
    if (kit::in_triangle(place, a, c, b) &&
        std::abs(place.y - height_on_plane(place, a, b, c)) <= most_above) {
      ++sheet.back_faces[static_cast<std::size_t>(back->kind)];
    }
    ++back;
  }
}

// Of a floor that is worth a warning.
double least_width(const Settings& settings) {
  return std::max(2 * settings.agents.front().radius, BackFace::spacing * settings.grid.cell);
}

// `shells` is made when it is first needed, which is seldom.
bool is_a_floor(const Sheet& sheet, const Scene& scene, const Settings& settings,
                std::optional<CornerShells>& shells) {
  const double width = least_width(settings);
  if (sheet.count(Kind::seam) >= 2) return true;
  if (sheet.area < 9 * width * width) return false;
  // Terrain may have a few things sunk into it.
  if (sheet.count(Kind::ceiling) > sheet.count(Kind::alone) / 20) return false;
  const double spacing = BackFace::spacing * settings.grid.cell;
  if ((sheet.count(Kind::alone) + sheet.count(Kind::low)) * spacing * spacing < sheet.area / 2) {
    return false;
  }
  if (sheet.count(Kind::low) <= sheet.count(Kind::alone) / 20) return true;

  // The top of a slab that is inside out, unless it is a low ceiling in a larger room.
  if (!shells) shells.emplace(scene);
  return shells->is_thin_and_inside_out(sheet.corner, settings.agents.front().height);
}

// A quick test, which spares most levels the sheets. They have many nooks, but a floor has two
// seams close together, or a few rows of other back faces.
bool any_is_suspect(std::span<const BackFace> sorted, double spacing) {
  const double reach = 2.5 * spacing;
  return std::ranges::any_of(sorted, [&](const BackFace& back) {
    const bool is_seam = back.kind == Kind::seam;
    int near = 0;
    for (auto other = std::lower_bound(sorted.begin(), sorted.end(), back.place, comes_before);
         other != sorted.end() && other->place.z < back.place.z + reach; ++other) {
      const Vec3 apart = other->place - back.place;
      if (std::abs(apart.x) > reach || std::abs(apart.y) > reach) continue;
      if ((other->kind == Kind::seam) == is_seam && ++near == (is_seam ? 2 : 7)) return true;
    }
    return false;
  });
}

// The largest first.
std::vector<Sheet> turned_floors(const Scene& scene, const Settings& settings,
                                 std::span<const BackFace> back_faces) {
  const Agent& agent = settings.agents.front();
  const std::vector<Face> faces = downward_faces(scene, agent);
  boost::disjoint_sets_with_storage<> joined = join_at_corners(faces);
  const double most_above = settings.grid.cell_height + settings.grid.cell;
  std::map<std::size_t, Sheet> sheets;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Sheet& sheet = sheets[joined.find_set(i)];
    sheet.bounds.add(faces[i].bounds());
    sheet.area += faces[i].area();
    sheet.corner = faces[i].corners[0];
    sheet.parts.insert(faces[i].part);
  }
  const double least_area = std::pow(least_width(settings), 2);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Sheet& sheet = sheets[joined.find_set(i)];
    if (sheet.area >= least_area) count_back_faces(faces[i], back_faces, most_above, sheet);
  }
  std::vector<Sheet> floors;
  std::optional<CornerShells> shells;
  for (auto& [root, sheet] : sheets) {
    if (is_a_floor(sheet, scene, settings, shells)) floors.push_back(std::move(sheet));
  }
  std::ranges::stable_sort(floors, {}, [](const Sheet& sheet) {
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
  std::vector<BackFace> all = listed(by_tile);
  std::erase_if(all, [](const BackFace& back) { return back.kind == Kind::ceiling; });
  sort_by_place(all);
  if (!any_is_suspect(all, BackFace::spacing * settings.grid.cell)) return {};
  all = listed(by_tile);
  sort_by_place(all);
  const std::vector<Sheet> floors = turned_floors(level.scene, settings, all);
  if (floors.empty()) return {};
  std::vector<std::string> places;
  for (const Sheet& floor : std::span(floors).first(std::min(floors.size(), most_listed))) {
    places.push_back(describe(floor, level.scene, settings.input.frame));
  }
  if (floors.size() > most_listed) {
    places.push_back(fmt::format("and {} more", floors.size() - most_listed));
  }
  return fmt::format(
      "faces that seem to be floor are wound downward, so they are not walkable: {}\nflip their "
      "normals, as a mirrored copy needs, or try --set input.two_sided=true",
      fmt::join(places, "; "));
}

}  // namespace navkiln
