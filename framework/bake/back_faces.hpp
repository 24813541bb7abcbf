#pragma once

#include <cstdint>
#include <navkiln/stages/filter.hpp>
#include <span>
#include <vector>

namespace navkiln {

// A cell in which the agent could stand, were the face under its feet not wound downward. Most are
// on top of a ceiling, or inside a solid.
struct BackFace {
  enum class Kind : std::uint8_t {
    seam,     // one step from a floor that is inside no solid
    alone,    // nothing faces up, either above it or below
    low,      // inside no solid, and over a face that looks up but has no room to stand on
    ceiling,  // over anything else that faces up
  };

  // Seams are sought along every so many rows and columns, and the other kinds where those cross.
  static constexpr int spacing = 4;

  Vec3 place;  // the middle of the cell
  Kind kind = Kind::seam;
};

// Back faces of one kind and height, `spacing` cells apart along X.
struct BackFaceRow {
  Vec3 first;
  std::uint32_t count = 0;
  std::uint32_t kind = 0;
};

std::vector<BackFaceRow> in_rows(std::vector<BackFace> back_faces, double cell);
std::vector<BackFace> one_by_one(std::span<const BackFaceRow> rows, double cell);

// Those of a tile's core. `areas` is what the filters left.
std::vector<BackFace> find_back_faces(const FilterRequest& request, const SpanAreas& areas);

}  // namespace navkiln
