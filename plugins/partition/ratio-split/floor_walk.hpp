#pragma once

#include <cstdint>
#include <navkiln/outlines.hpp>
#include <span>

namespace navkiln {

// Tells storeys apart by walking over linked floors.
class FloorWalk {
 public:
  FloorWalk(const OpenField& field, Memory* memory)
      : field_(field), last_walk_(memory), open_(memory) {}

  // The index of the target that is reached by the straightest walk, or 0 if none is reached. A
  // simplified wall may overhang the floors, so no walk need be quite straight.
  std::size_t straightest(const Vertex& from, std::span<const Vertex> targets);

 private:
  enum class Outcome : std::uint8_t { arrived, hemmed_in, cut_off };

  // Keeps within `leeway` cells of the straight line.
  Outcome walk(const Vertex& from, const Vertex& to, double leeway);

  const OpenField& field_;
  Table<FloorId, std::uint32_t> last_walk_;  // that came by
  std::uint32_t walk_ = 0;
  Array<FloorId> open_;
};

}  // namespace navkiln
