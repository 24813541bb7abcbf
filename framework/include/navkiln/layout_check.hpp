#pragma once

#include <navkiln/export.hpp>
#include <navkiln/toolchain.hpp>

// A program whose standard types are laid out unlike the library's, as with _GLIBCXX_DEBUG, would
// crash. It fails to link instead, for want of a function such as
// `navkiln::library_built_with::libstdcxx_debug`. Build both alike, or use the C API.
namespace navkiln::library_built_with {

NAVKILN_EXPORT bool NAVKILN_LAYOUT() noexcept;

#ifndef NAVKILN_BUILDING
inline const bool same_layout = NAVKILN_LAYOUT();
#endif

}  // namespace navkiln::library_built_with
