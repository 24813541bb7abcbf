#pragma once

#include "source.hpp"

namespace navkiln::assimp {

// Runs `load` in a child process. Some damaged files crash Assimp, or make it loop or allocate
// without end; each of these becomes an `Error`. Assimp's global logger is the child's own too.
Scene load_apart(const Source& source, Context& context);

}  // namespace navkiln::assimp
