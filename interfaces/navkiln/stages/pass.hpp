#pragma once

#include <map>
#include <navkiln/frame.hpp>
#include <navkiln/mesh_queries.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

namespace navkiln {

struct PassRequest {
  const NavMesh& mesh;
  const MeshQueries& queries;  // on that mesh
  const Scene& scene;  // its links are those of the level and the config; an import has only them
  Frame frame;         // for points that a pass reads or prints itself
  Snap snap;           // the config's `query.snap`
};

struct MeshChanges {
  std::vector<PolygonId> dropped;          // the links that end on them go too
  std::map<PolygonId, std::string> areas;  // a new name adds an area type
  std::map<std::string, std::map<PolygonId, double>> attributes;
  std::vector<Link> links;              // to add, with Y up
  std::vector<std::string> area_types;  // to add, so that queries may name them even if unused
};

// Looks at the whole mesh of one agent, and says what to change. The next pass sees the result.
class Pass : public Stage {
 public:
  static constexpr const char* stage = "passes";
  static constexpr std::uint32_t revision = 3;

  virtual MeshChanges run(const PassRequest& request, Context& context) const = 0;

  // For a pass that does nothing but drop small islands, each judged by itself and the scene's
  // links: an area from which it keeps every island. After an edit of geometry it is then shown
  // only the smaller ones near the edit, and no triangles.
  [[nodiscard]] virtual double island_limit() const { return infinity; }
};

}  // namespace navkiln
