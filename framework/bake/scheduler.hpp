#pragma once

#include <functional>
#include <navkiln/bake.hpp>

#include "stage_context.hpp"

namespace navkiln {

// Does `work` for each tile on the options' threads, and tells their progress function. Each thread
// has a context of its own, and the result is what all of them were told.
Report for_each_tile(std::size_t count, const BakeOptions& options,
                     const std::function<void(std::size_t tile, StageContext&)>& work);

}  // namespace navkiln
