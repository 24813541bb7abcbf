#pragma once

#include <navkiln/stages/reader.hpp>

// The formats that are read without Assimp. Each gives the triangles of every node, in the file's
// own frame and unit.
namespace navkiln::models {

// Debian 12's Assimp has no quantization, meshopt compression or instancing.
Scene read_gltf(const ReadRequest& request, Context& context);
Scene read_glb(const ReadRequest& request, Context& context);

// Assimp narrows a PLY file's doubles and makes up what is missing.
Scene read_ply(const ReadRequest& request);

}  // namespace navkiln::models
