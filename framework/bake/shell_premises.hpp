#pragma once

#include <cstdint>
#include <vector>

#include "facing.hpp"

namespace navkiln {

// Part of the hash of a face's corners, by which a later bake finds it again in the same tile.
using FaceMark = std::uint32_t;

// What a tile's filters learnt of the level beyond it. The tile is still right if the same
// questions get the same answers.
struct ShellPremises {
  // The faces that were asked about, in order.
  std::vector<FaceMark> solids;
  std::vector<FaceMark> shells;
  std::vector<FaceMark> sky_boxes;
  std::uint64_t answers = 0;  // a hash

  // The answers need no asking while nothing changes within both reaches, the level has at least
  // that amount, and no face was found to be open: a change anywhere may close its shell.
  Bounds reach;
  Bounds sky_reach;
  Amount least_level;
  bool has_open_faces = false;
};

}  // namespace navkiln
