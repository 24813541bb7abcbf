#include "errors.hpp"

#include <navkiln/bake.hpp>
#include <navkiln/mesh_stream.hpp>
#include <navkiln/preparing.hpp>
#include <navkiln/world_edit.hpp>

#include "encoding.hpp"
#include "gil.hpp"

namespace navkiln::python {
namespace {

struct Raised {
  Held exception;
  std::string blame;  // empty if it passes unchanged
};

template <class Kind>
struct RaisedAs : Kind, Raised {
  RaisedAs(const Kind& error, Raised raised) : Kind(error), Raised(std::move(raised)) {}
};

py::object from_errors(const char* name) {
  return py::module_::import("navkiln.errors").attr(name);
}

void set_error(const py::object& exception) {
  PyErr_SetObject(py::type::of(exception).ptr(), exception.ptr());
}

template <class Kind>
bool is(const Error& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

const char* class_of(const Error& error) {
  if (is<PluginError>(error)) return "PluginError";
  if (is<Cancelled>(error)) return "Cancelled";
  if (is<NotALevel>(error)) return "NotALevel";
  if (is<DamagedTiles>(error)) return "DamagedTiles";
  if (is<OverEditBudget>(error)) return "OverEditBudget";
  if (is<OverMemoryLimit>(error)) return "OverMemoryLimit";
  if (is<OverStreamBudget>(error)) return "OverStreamBudget";
  return "Error";
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Raised& raised) {
    if (raised.blame.empty()) return set_error(*raised.exception);
    const py::object error = from_errors("PluginError")(valid_utf8(raised.blame));
    error.attr("__cause__") = *raised.exception;
    set_error(error);
  } catch (const Error& error) {
    set_error(from_errors(class_of(error))(valid_utf8(error.what())));
  }
}

}  // namespace

Held hold(py::object object) {
  return {new py::object(std::move(object)), [](py::object* held) {
            // A thread keeps its last world until it ends, which may be after Python has.
            if (Py_IsInitialized() == 0) return;
            const PyGILState_STATE state = PyGILState_Ensure();
            delete held;
            PyGILState_Release(state);
          }};
}

void throw_through_library(const py::error_already_set& raised, const std::string& culprit) {
  const py::object& exception = raised.value();
  if (raised.trace()) exception.attr("__traceback__") = raised.trace();
  if (raised.matches(PyExc_KeyboardInterrupt) || is_exit_waiting() ||
      raised.matches(from_errors("Cancelled"))) {
    throw RaisedAs(Cancelled(), {hold(exception)});
  }
  const auto [summary, traceback] =
      from_errors("_describe")(exception).cast<std::pair<std::string, std::string>>();
  if (raised.matches(from_errors("Error")) && !raised.matches(from_errors("PluginError"))) {
    throw RaisedAs(Error(summary), {hold(exception)});
  }
  const std::string blame = culprit + " failed: " + summary;
  throw RaisedAs(PluginError(blame, traceback), {hold(exception), blame});
}

void bind_errors() { py::register_local_exception_translator(translate); }

}  // namespace navkiln::python
