#pragma once

#include <navkiln/area.hpp>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "facing.hpp"
#include "settings.hpp"

namespace navkiln {

// A scene as the stages see it: scaled, with Y up, without what is excluded, and with the config's
// volumes and links. Two-sided faces keep their winding, which tells the inside of an object.
struct Level {
  Scene scene;
  std::vector<std::string> area_names;  // "ground", then the others by name
  std::vector<Volume> tagged_volumes;
  Table<PartId, Area> part_areas;
  std::vector<Facing> facings;  // of the scene's triangles
  FaceAreas face_areas;         // for the first agent
};

Level prepare_level(const Scene& source, const Settings& settings, Context& context);

// A point of a file, mirrored, scaled and with Y up.
Vec3 place_point(Vec3 point, const InputSettings& input);

// The parts that any of the patterns names. A pattern that names none is likely a slip.
std::vector<PartId> matching_parts(const Scene& scene, const std::vector<std::string>& patterns,
                                   const std::string& key, Context& context);

}  // namespace navkiln
