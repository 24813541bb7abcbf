#pragma once

#include <string>
#include <vector>

namespace navkiln::obj {

// Adds the paths of the files that a `mtllib` statement names, and of their textures.
void add_material_files(const std::string& level, const std::string& names,
                        std::vector<std::string>& files);

}  // namespace navkiln::obj
