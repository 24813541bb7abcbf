#pragma once

#include <navkiln/regions.hpp>
#include <optional>

#include "free_parts.hpp"

namespace navkiln::walls {

// The regions, taken apart where their floors are linked but the free parts do not meet.
// Nothing if they all hold together.
std::optional<Regions> split_regions(const OpenField& field, const Regions& regions,
                                     const FreeParts& parts, Memory* memory);

}  // namespace navkiln::walls
