#pragma once

#include <utility>

#ifdef __MINGW32__
#include <cxxabi.h>

extern "C" void* __dso_handle;
#endif

namespace navkiln {

// The calling thread's object, one for each `Tag`. Unlike a `thread_local T`, it can be asked for
// after it has ended, as from the destructor of a game's global. It is then made again, and kept.
template <class T, class Tag = T>
T& thread_own() {
  thread_local T* own = nullptr;
  if (own != nullptr) return *own;
  own = new T();
#ifdef __MINGW32__
  // MinGW frees a thread's storage before it runs the destructors in it.
  const auto end = [](void* object) {
    own = nullptr;
    delete static_cast<T*>(object);
  };
  abi::__cxa_thread_atexit(end, own, &__dso_handle);
#else
  struct Ending {
    ~Ending() { delete std::exchange(own, nullptr); }
  };
  thread_local const Ending ending;
#endif
  return *own;
}

}  // namespace navkiln
