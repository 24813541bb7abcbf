#pragma once

#include <navkiln/stages/reader.hpp>
#include <string>
#include <vector>

#include <navkiln/kit/bytes.hpp>
#include "stage_context.hpp"
#include "support/errors.hpp"
#include "support/plugins.hpp"

// For the tests of the reader of glTF, FBX, DAE, PLY and STL.
namespace navkiln::test {

template <class T>
std::string bytes_of(const T& value) {
  std::string bytes;
  kit::append_bytes(bytes, value);
  return bytes;
}

using Names = std::vector<std::string>;

inline Scene read(const std::string& name, std::string_view content) {
  static const Loaded<Reader> reader = load_plugin<Reader>("assimp");
  StageContext context;
  return reader.object->read({name, content}, context);
}

inline std::string refusal_of(const std::string& name, std::string_view content) {
  return error_of([&] { read(name, content); });
}

inline std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

// Seen from above; faces that look down count against it.
inline double floor_area(const Scene& scene) {
  double twice = 0;
  for (const auto& [corners, part] : scene.triangles) {
    twice +=
        turn(scene.vertices[corners[0]], scene.vertices[corners[1]], scene.vertices[corners[2]]);
  }
  return twice / 2;
}

inline Bounds bounds_of(const Scene& scene) {
  Bounds bounds;
  for (const SceneTriangle& triangle : scene.triangles) {
    for (const VertexId vertex : triangle.vertices) bounds.add(scene.vertices[vertex]);
  }
  return bounds;
}

inline std::string glb_of(std::string json, const std::string& buffer) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto number = bytes_of<std::uint32_t>;
  return "glTF" + number(2) + number(28 + json.size() + buffer.size()) + number(json.size()) +
         "JSON" + json + number(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

}  // namespace navkiln::test
