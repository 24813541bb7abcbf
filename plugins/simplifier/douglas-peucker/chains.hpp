#pragma once

#include <cstdint>
#include <functional>
#include <navkiln/stages/simplifier.hpp>
#include <span>

// What simplifiers share. Outlines are cut into chains at the vertices that must stay, and a border
// between two regions is one chain, so both simplify it alike. A simplifier only says which points
// of a chain it wants; points are put back wherever that would change the outlines' topology.
namespace navkiln::chains {

enum class ChainKind : std::uint8_t {
  walls,          // the walkable side is on the left
  area_border,    // between two area types
  region_border,  // between regions of one area type: its course means nothing to an agent
  tile_border,    // never shown to a simplifier
};

// A run of outline points whose ends stay.
struct Chain {
  ChainKind kind = ChainKind::walls;
  std::span<const Vec3> points;
  std::span<std::uint8_t> keep;  // beside `points`; 0 for the inner ones, until they are chosen

  [[nodiscard]] std::size_t last() const { return points.size() - 1; }
  [[nodiscard]] std::size_t next_kept(std::size_t point) const {
    do ++point;
    while (keep[point] == 0);
    return point;
  }
  // Whether an inner point is a corner, and does not just lie on the way.
  [[nodiscard]] bool bends_at(std::size_t point) const {
    return turn(points[point - 1], points[point], points[point + 1]) != 0 ||
           ground_dot(points[point - 1] - points[point], points[point + 1] - points[point]) > 0;
  }
  [[nodiscard]] Chain part(std::size_t first, std::size_t final) const {
    return {kind, points.subspan(first, final - first + 1), keep.subspan(first, final - first + 1)};
  }
};

// Sets `keep` for the inner points to keep. It is asked again about the parts of a chain that had
// to be split.
using ChoosePoints = std::function<void(const Chain&)>;

Outlines simplify_chains(const SimplifyRequest& request, const ChoosePoints& choose,
                         Memory* memory);

}  // namespace navkiln::chains
