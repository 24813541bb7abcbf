#pragma once

#include <navkiln/mesh_set.hpp>
#include <string>
#include <string_view>

// Meshes in one piece: the body of a file of format 1, and what prepared data knows its mesh by.
namespace navkiln {

// Equal sets give equal bytes. Throws `Error` if the set is too large for the format.
std::string encode_meshes(const MeshSet& set);

// Gives meshes that are safe to use, or throws an `Error` that says what is wrong. `body` must
// start at a multiple of 8 bytes.
MeshSet decode_meshes(std::string_view body);

}  // namespace navkiln
