#pragma once

#include <cstddef>  // defines the standard library's own macros

// What decides the layout of standard types, as a name and as a word for a symbol. GCC and Clang
// agree when they share a library.
#ifdef _LIBCPP_VERSION
#define NAVKILN_STANDARD_LIBRARY "libc++"
#define NAVKILN_LAYOUT libcxx
#elif defined(_MSVC_STL_VERSION) && _ITERATOR_DEBUG_LEVEL == 0
#define NAVKILN_STANDARD_LIBRARY "msvc-stl"
#define NAVKILN_LAYOUT msvc_stl
#elif defined(_MSVC_STL_VERSION) && _ITERATOR_DEBUG_LEVEL == 1
#define NAVKILN_STANDARD_LIBRARY "msvc-stl-checked"
#define NAVKILN_LAYOUT msvc_stl_checked
#elif defined(_MSVC_STL_VERSION)
#define NAVKILN_STANDARD_LIBRARY "msvc-stl-debug"
#define NAVKILN_LAYOUT msvc_stl_debug
#elif !_GLIBCXX_USE_CXX11_ABI
#define NAVKILN_STANDARD_LIBRARY "libstdc++-old-abi"
#define NAVKILN_LAYOUT libstdcxx_old_abi
#elif defined(_GLIBCXX_DEBUG)
#define NAVKILN_STANDARD_LIBRARY "libstdc++-debug"
#define NAVKILN_LAYOUT libstdcxx_debug
#else
#define NAVKILN_STANDARD_LIBRARY "libstdc++"
#define NAVKILN_LAYOUT libstdcxx
#endif

// Each of Windows' C runtimes has a heap of its own, so one cannot free what another gave.
#ifndef _WIN32
#define NAVKILN_C_RUNTIME ""
#elif defined(__MINGW32__) && !defined(_UCRT)
#define NAVKILN_C_RUNTIME " msvcrt"
#elif defined(_MSC_VER) && !defined(_DLL)
#define NAVKILN_C_RUNTIME " ucrt-static"
#elif defined(_MSC_VER) && defined(_DEBUG)
#define NAVKILN_C_RUNTIME " ucrt-debug"
#else
#define NAVKILN_C_RUNTIME " ucrt"
#endif

namespace navkiln {

constexpr const char* toolchain_fingerprint =
    sizeof(void*) == 8 ? NAVKILN_STANDARD_LIBRARY NAVKILN_C_RUNTIME " 64-bit"
                       : NAVKILN_STANDARD_LIBRARY NAVKILN_C_RUNTIME " 32-bit";

}  // namespace navkiln
