#pragma once

#include <navkiln/area.hpp>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "settings.hpp"

namespace navkiln {

// A level's extent, and how much of it would be floor if it were taken one way or another.
struct FaceAreas {
  Bounds bounds;
  double ground_area = 0;
  double facing_up = 0;
  double facing_down = 0;
  double facing_other_up = 0;  // if the other axis were up
  double facing_other_down = 0;
};

// A scene as the stages see it: scaled, with Y up, without what is excluded, and with the config's
// volumes and links. Two-sided faces keep their winding, which tells the inside of an object.
struct Level {
  Scene scene;
  std::vector<std::string> area_names;  // "ground", then the others by name
  std::vector<Volume> tagged_volumes;
  Table<PartId, Area> part_areas;
  FaceAreas face_areas;  // for the first agent
};

Level prepare_level(const Scene& source, const Settings& settings, Context& context);

FaceAreas face_areas_of(const Scene& scene, Frame frame, const Agent& agent);

// A point of a file, mirrored, scaled and with Y up.
Vec3 place_point(Vec3 point, const InputSettings& input);

// The parts that any of the patterns names. A pattern that names none is likely a slip.
std::vector<PartId> matching_parts(const Scene& scene, const std::vector<std::string>& patterns,
                                   const std::string& key, Context& context);

// A triangle's normal, as long as twice its area.
inline Vec3 normal_of(const Scene& scene, const SceneTriangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(scene.vertices[b] - scene.vertices[a], scene.vertices[c] - scene.vertices[a]);
}

// A two-sided face that looks down is a floor, as if it were wound the other way.
inline bool counts_as_turned(const Scene& scene, const SceneTriangle& triangle, Vec3 normal) {
  return scene.parts[triangle.part].two_sided && normal.y < 0;
}

}  // namespace navkiln
