#pragma once

#include <navkiln/stages/reader.hpp>
#include <string_view>

// Each gives the triangles of every node, in the file's own frame and unit.
namespace navkiln::models {

Scene read_gltf(const ReadRequest& request, Context& context);
Scene read_glb(const ReadRequest& request, Context& context);
Scene read_fbx(const ReadRequest& request, Context& context);
Scene read_dae(const ReadRequest& request, Context& context);
Scene read_ply(const ReadRequest& request);
Scene read_stl(const ReadRequest& request);

inline constexpr std::string_view binary_fbx_mark = "Kaydara FBX Binary";
bool is_binary_stl(std::string_view content);

}  // namespace navkiln::models
