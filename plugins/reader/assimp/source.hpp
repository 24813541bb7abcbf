#pragma once

#include <navkiln/stages/reader.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace navkiln::models {

// A file that has been found whole, in a form that Assimp reads.
struct Source {
  std::string path;
  std::string format;  // its usual extension
  std::string content;
  Vec3 origin;                     // STL: it has been taken off every vertex
  Convention convention;           // DAE
  std::vector<std::string> files;  // DAE: its images
};

// Each throws, with the place, if the file is cut short or needs what Assimp cannot read. Assimp
// itself would read some such files in part, and names no place.
Source check_fbx(const ReadRequest& request);
Source check_stl(const ReadRequest& request);
Source check_dae(const ReadRequest& request);

inline constexpr std::string_view binary_fbx_mark = "Kaydara FBX Binary";
bool is_binary_stl(std::string_view content);

}  // namespace navkiln::models
