#include "mesh_encoding.hpp"

#include "mesh_tables.hpp"

namespace navkiln {

std::string encode_meshes(const MeshSet& set) {
  FlatBufferBuilder builder;
  return finished(builder, encode(builder, set));
}

MeshSet decode_meshes(std::string_view body) { return decode(verified<schema::MeshSet>(body)); }

}  // namespace navkiln
