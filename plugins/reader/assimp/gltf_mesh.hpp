#pragma once

#include <vector>

#include "gltf_file.hpp"
#include "nodes.hpp"

namespace navkiln::models {

// How a node deforms its mesh.
struct Pose {
  std::vector<double> weights;  // of the morph targets

  // With a skin: each joint's place in the file's frame, times its inverse bind matrix.
  const std::vector<Placement>* joints = nullptr;
  Placement unskinned;  // with a skin: for the vertices that no joint holds
};

// The triangles of a glTF mesh. A slot is the index of a primitive.
Scene posed_faces(GltfFile& file, const Json& mesh, const Pose& pose);

}  // namespace navkiln::models
