#include "gil.hpp"

#include <chrono>
#include <thread>

#include "interrupts.hpp"

namespace navkiln::python {
namespace {

// The GIL guards these.
int calls_inside = 0;
bool is_waiting = false;
std::thread::id exiting_thread;

thread_local int own_calls = 0;

[[noreturn]] void raise_exit() {
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

void wait_for_other_threads() {
  exiting_thread = std::this_thread::get_id();
  is_waiting = true;
  while (calls_inside > own_calls && PyErr_CheckSignals() == 0) {
    RunningStage::stop_those_cancelled();
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  is_waiting = false;
}

}  // namespace

InLibrary::InLibrary() {
  if (exiting_thread != std::thread::id() && exiting_thread != std::this_thread::get_id()) {
    raise_exit();
  }
  ++calls_inside;
  ++own_calls;
}

InLibrary::~InLibrary() {
  --calls_inside;
  --own_calls;
}

bool is_exit_waiting() { return is_waiting; }

void raise_if_interrupted() {
  if (is_waiting) raise_exit();
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void bind_exit() {
  using namespace py::literals;
  py::module_::import("atexit").attr("register")(py::cpp_function(&wait_for_other_threads));
  py::module_::import("os").attr("register_at_fork")(
      "after_in_child"_a = py::cpp_function([] { calls_inside = own_calls; }));
}

}  // namespace navkiln::python
