#pragma once

// With kit/lanes.hpp, the only place that uses what one compiler has and another lacks.
#ifdef __GNUC__
#define NAVKILN_ALWAYS_INLINE [[gnu::always_inline]]
#define NAVKILN_NEVER_INLINE [[gnu::noinline]]
#define NAVKILN_PURE [[gnu::pure]]
#define NAVKILN_UNROLL _Pragma("GCC unroll 5")  // before a loop of up to five turns
#define NAVKILN_PREFETCH(address) __builtin_prefetch(address)
#else
#define NAVKILN_ALWAYS_INLINE
#define NAVKILN_NEVER_INLINE
#define NAVKILN_PURE
#define NAVKILN_UNROLL
#define NAVKILN_PREFETCH(address) static_cast<void>(address)
#endif
