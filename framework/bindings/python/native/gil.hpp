#pragma once

#include "parts.hpp"

// Python ends a daemon thread wherever it next takes the GIL, which C++ frames do not survive. So
// the interpreter's exit waits until other threads have left the library, and lets none in again.
namespace navkiln::python {

// While one lives, the exit waits for this thread. It needs the GIL, and may raise `SystemExit`.
class InLibrary {
 public:
  InLibrary();
  InLibrary(const InLibrary&) = delete;
  InLibrary& operator=(const InLibrary&) = delete;
  ~InLibrary();
};

// The same, without the GIL.
class GilReleased {
  InLibrary inside_;
  py::gil_scoped_release released_;
};

using WithoutGil = py::call_guard<GilReleased>;

template <class Work>
auto without_gil(const Work& work) {
  const GilReleased released;
  return work();
}

// Whether the interpreter's exit waits now. It needs the GIL.
bool is_exit_waiting();

// Raises what Ctrl-C or the exit asks for. It needs the GIL.
void raise_if_interrupted();

}  // namespace navkiln::python
