#pragma once

#include <navkiln/stages/reader.hpp>

// The formats that are read without Assimp. Each gives the triangles of every node, in the file's
// own frame and unit.
namespace navkiln::models {

// Debian 12's Assimp has no quantization, meshopt compression or instancing.
// `format` is ".gltf" or ".glb".
Scene read_gltf(const ReadRequest& request, const std::string& format, Context& context);

// Only for the worker, since a damaged file can crash Draco.
Scene read_draco_gltf(const ReadRequest& request, const std::string& format);

// Assimp narrows a PLY file's doubles and makes up what is missing.
Scene read_ply(const ReadRequest& request);

}  // namespace navkiln::models
