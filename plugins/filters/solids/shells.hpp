#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "welded_mesh.hpp"

namespace navkiln::solids {

// The opening of a solid that has no bottom face.
struct Rim {
  Vec3 point;            // of a plane that lies on top of the rim
  Vec3 normal;           // upward
  double thickness = 0;  // how far the rim reaches below that plane

  [[nodiscard]] double height_at(Vec3 place) const {
    return point.y - ground_dot(place - point, normal) / normal.y;
  }
};

// Faces that hang together by their edges. Lengths are in the mesh's quanta.
struct Shell {
  std::vector<FaceId> faces;
  Bounds bounds;
  std::optional<Rim> rim;
};

// The shells that face outward and have no opening, or only one where the bottom face would be.
std::vector<Shell> find_solids(const WeldedMesh& mesh);

// Finds the shell of any face, open or not, when it is first asked for. Threads may share it.
class ShellCache {
 public:
  explicit ShellCache(const WeldedMesh& mesh) : mesh_(mesh) {}

  const Shell& shell_of(FaceId seed);

 private:
  const WeldedMesh& mesh_;
  std::mutex mutex_;
  std::deque<Shell> shells_;
  Table<FaceId, const Shell*> shell_of_;
};

}  // namespace navkiln::solids
