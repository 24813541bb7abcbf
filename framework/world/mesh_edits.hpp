#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/world_edit.hpp>
#include <span>
#include <vector>

#include "edit.hpp"

namespace navkiln {

// Users' edits as the editor takes them, with Y up. Throws if a number in one makes no sense.
std::vector<Edit> mesh_edits(std::span<const WorldEdit> edits, Frame frame);

}  // namespace navkiln
