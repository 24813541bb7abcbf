#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <navkiln/area.hpp>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <navkiln/geometry.hpp>
#include <navkiln/layout_check.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Shapes are in the level's frame, and stand upright in it.
namespace navkiln::shape {

struct Box {
  Vec3 centre;
  Vec3 size;
  double yaw = 0;  // degrees, counter-clockwise seen from above

  bool operator==(const Box&) const = default;
};

struct Cylinder {
  Vec3 base;
  double radius = 0;
  double height = 0;

  bool operator==(const Cylinder&) const = default;
};

struct Prism {
  std::vector<std::array<double, 2>> outline;  // X and the other ground axis, wound either way
  double bottom = 0;
  double top = 0;

  bool operator==(const Prism&) const = default;
};

struct Link {
  Vec3 from;
  Vec3 to;
  bool both_ways = true;
  std::optional<double> cost;  // unset: its length. The cost of its area type multiplies either
  std::vector<std::string> agents;  // only they take it; if empty, all do

  // Whether an obstacle between its ends shuts it. Unset: if its area type is "jump" or "drop".
  std::optional<bool> blockable;

  bool operator==(const Link&) const = default;
};

// Triangles of the level itself, which can be floor. The tiles that they reach are baked again, so
// the mesh must have been baked with `world.rebake`.
struct Geometry {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  // a floor is counter-clockwise from above

  bool operator==(const Geometry&) const = default;
};

}  // namespace navkiln::shape

namespace navkiln {

using Shape = std::variant<shape::Box, shape::Cylinder, shape::Prism, shape::Link, shape::Geometry>;

// A change to a world. Adding a name that exists moves it.
struct WorldEdit {
  std::string name;
  std::optional<Shape> shape;  // unset: remove what has that name

  // With an area type or tags, a solid shape marks the ground. With neither it is an obstacle,
  // which is grown by the agent's radius. Geometry may have an area type, but no tags.
  std::string area;
  Tags tags;  // they add up where shapes overlap

  bool operator==(const WorldEdit&) const = default;
};

// A list of edits takes more work than its `EditOptions::budget`.
class NAVKILN_EXPORT OverEditBudget : public Error {
 public:
  using Error::Error;
};

// Reads a JSON list of edits. `source` names the text in errors.
NAVKILN_EXPORT std::vector<WorldEdit> parse_edits(std::string_view json,
                                                  const std::string& source = "JSON");

NAVKILN_EXPORT std::vector<WorldEdit> read_edits(const std::filesystem::path& file);

// What `parse_edits` reads back as the same edits.
NAVKILN_EXPORT std::string edits_to_json(std::span<const WorldEdit> edits);

}  // namespace navkiln
