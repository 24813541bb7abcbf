#pragma once

#include <navkiln/mesh_set.hpp>
#include <string>
#include <vector>

namespace navkiln {

// The bytes of a file of the newest format, in pieces. Throws `Error` for what a load would refuse.
std::vector<std::string> write_mesh_file(const MeshSet& set, int threads);

}  // namespace navkiln
