#pragma once

#include <memory>
#include <memory_resource>
#include <unordered_map>

#include "bake_record.hpp"
#include "tiling.hpp"

// A tile's triangles as a file keeps them, and on their way from one level to another.
namespace navkiln {

// Copies triangles with the vertices and parts that they need. `to` must know their area types.
class FaceCopier {
 public:
  FaceCopier(const Level& from, Level& to) : from_(from), to_(to) {}

  void copy(std::uint32_t triangle);

 private:
  const Level& from_;
  Level& to_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::uint32_t, VertexId> vertices_{&memory_};
  std::unordered_map<std::uint32_t, PartId> parts_;
};

std::shared_ptr<const RecordBlock> encode_geometry(const TileFaces& faces);

// A level of those triangles alone, whose area types are those that they have. Throws `Error` if
// the block is none.
Level decode_geometry(const RecordBlock& block);

// Adds the triangles of all the tiles to a level that has their area types, each once.
void add_all_geometry(const RecordBlocks& geometry, const TileLayout& layout, Level& level);

}  // namespace navkiln
