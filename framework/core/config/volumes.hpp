#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/world_edit.hpp>
#include <vector>

#include "value.hpp"

namespace navkiln {

// The box, the cylinder and the prism of a table, as far as it has them.
std::vector<Shape> read_solids(const Value& table);

// A table with a box, a cylinder or a prism in the level's frame, and maybe a name and an area.
Volume read_volume(const Value& table, Frame frame);

// The member "tags" of a volume, a link or an edit.
Tags read_tags(const Value& table);

}  // namespace navkiln
