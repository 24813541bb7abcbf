#pragma once

#include <map>
#include <navkiln/stages/reader.hpp>
#include <set>
#include <string>
#include <string_view>

namespace navkiln::assimp {

// A file that has been found whole, with all that Assimp may read for it.
struct Source {
  std::string path;
  std::string format;  // its usual extension
  std::string_view content;
  std::map<std::string, std::string> buffers;  // glTF: the files that it names, by URI
  std::set<std::string> mesh_names;            // glTF: Assimp adds numbers to them
  Convention convention;
};

// Throws if a node lies too deep in the file's tree.
void require_shallow_node(std::size_t depth, const std::string& path);

// Each throws, with the place, if the file is cut short or needs what Assimp cannot read. Assimp
// itself would read some such files in part, and names no place.
Source check_gltf(const ReadRequest& request);
Source check_glb(const ReadRequest& request);
Source check_fbx(const ReadRequest& request);
Source check_stl(const ReadRequest& request);
Source check_dae(const ReadRequest& request);

inline constexpr std::string_view binary_fbx_mark = "Kaydara FBX Binary";
bool is_binary_stl(std::string_view content);

// The triangles of every node, in the file's own frame.
Scene load(const Source& source);

// Assimp narrows a PLY file's doubles and makes up what is missing, so this reads it instead.
Scene read_ply(const ReadRequest& request);

}  // namespace navkiln::assimp
