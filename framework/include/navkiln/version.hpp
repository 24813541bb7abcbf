#pragma once

#include <navkiln/export.hpp>

namespace navkiln {

// Of the library that is loaded, such as "1.0.0".
NAVKILN_EXPORT const char* library_version();

}  // namespace navkiln
