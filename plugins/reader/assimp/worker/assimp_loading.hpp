#pragma once

#include "reader/assimp/source.hpp"

namespace navkiln::models {

// The triangles of every node, in the file's own frame and unit.
Scene load(const Source& source);

}  // namespace navkiln::models
