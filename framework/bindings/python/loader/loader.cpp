// Lets a program that is not Python run stages in it. It starts an interpreter, which imports the
// package. Nothing else of navkiln links Python.
#include <Python.h>

#include <navkiln/error.hpp>

#include "script.hpp"

namespace navkiln {
namespace {

void require(const PyStatus& status) {
  if (PyStatus_Exception(status) == 0) return;
  throw Error(
      std::string("cannot start Python: ") + (status.err_msg != nullptr ? status.err_msg : ""),
      "check PYTHONHOME, and that " NAVKILN_PYTHON_PROGRAM " runs");
}

// The locale and the signals stay the program's. It never ends, so it may not buffer its output.
void start_interpreter() {
  PyPreConfig early;
  PyPreConfig_InitPythonConfig(&early);
  early.configure_locale = 0;
  early.utf8_mode = 1;
  require(Py_PreInitialize(&early));

  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  config.install_signal_handlers = 0;
  config.configure_c_stdio = 0;
  config.buffered_stdio = 0;
  require(PyConfig_SetBytesString(&config, &config.program_name, NAVKILN_PYTHON_PROGRAM));
  const PyStatus status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  require(status);
  PyEval_SaveThread();
}

// Null if it fails, which Python then explains on standard error.
void* import_loader(const std::filesystem::path& folder) {
  const PyGILState_STATE state = PyGILState_Ensure();
  PyObject* entry = PyUnicode_DecodeFSDefault(folder.c_str());
  PyList_Insert(PySys_GetObject("path"), 0, entry);
  Py_DECREF(entry);
  PyObject* package = PyImport_ImportModule("navkiln");
  void* loader = package != nullptr ? PyCapsule_Import("_navkiln.script_loader", 0) : nullptr;
  if (loader == nullptr) PyErr_Print();
  Py_XDECREF(package);
  PyGILState_Release(state);
  return loader;
}

}  // namespace
}  // namespace navkiln

extern "C" NAVKILN_EXPORT navkiln::ScriptLoader navkiln_script_loader(
    const std::filesystem::path& own_folder) {
  if (Py_IsInitialized() == 0) navkiln::start_interpreter();
  if (void* loader =
          navkiln::import_loader((own_folder / NAVKILN_LOADER_TO_PACKAGE).lexically_normal())) {
    return reinterpret_cast<navkiln::ScriptLoader>(loader);
  }
  throw navkiln::Error("Python cannot import the package navkiln",
                       "run ./dev build, which also installs NumPy for " NAVKILN_PYTHON_PROGRAM);
}
