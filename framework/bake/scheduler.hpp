#pragma once

#include <functional>
#include <navkiln/bake.hpp>
#include <navkiln/kit/pool.hpp>
#include <span>

#include "stage_context.hpp"

namespace navkiln {

using SideJob = std::function<void(StageContext&)>;

// Does `work` for each tile on the options' threads, and tells their progress function. The dearest
// tiles go first, so that the threads finish together, and one thread starts with `meanwhile`. Each
// has a context of its own, and the result is what all of them were told.
// Contexts that are `warm` have their memory already, but cannot be cancelled.
Report for_each_tile(std::span<const std::size_t> costs, const BakeOptions& options,
                     const SideJob& meanwhile,
                     const std::function<void(std::size_t tile, StageContext&)>& work,
                     const kit::Pool<StageContext>* warm = nullptr);

}  // namespace navkiln
