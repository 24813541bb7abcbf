#pragma once

#include <navkiln/mesh_set.hpp>

namespace navkiln {

// A file of any format, or a part of a bake. With `damaged`, the tiles that are damaged are listed
// there and left out.
MeshSet read_mesh_file(const MeshSource& source, std::vector<DamagedTile>* damaged = nullptr);

// The same. The places of its sources count from the file's folder.
MeshSet read_mesh_file(const std::filesystem::path& file,
                       std::vector<DamagedTile>* damaged = nullptr);

// Throws if it is a part.
MeshSet whole_or_refused(MeshSet set, const std::string& name);

std::filesystem::path real_folder_of(const std::filesystem::path& file);

}  // namespace navkiln
