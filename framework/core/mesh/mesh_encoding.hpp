#pragma once

#include <navkiln/mesh_set.hpp>
#include <string>
#include <string_view>

// The body of a .navkiln file, as navkiln.fbs lays it out.
namespace navkiln {

// Equal sets give equal bytes. Throws `Error` if the set is too large for the format.
std::string encode_meshes(const MeshSet& set);

// Gives meshes that are safe to use, or throws an `Error` that says what is wrong. `body` must
// start at a multiple of 8 bytes.
MeshSet decode_meshes(std::string_view body);

}  // namespace navkiln
