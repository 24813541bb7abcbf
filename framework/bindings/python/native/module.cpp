#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <navkiln/version.hpp>

#include "command_line.hpp"
#include "parts.hpp"
#include "plugin_library.hpp"
#include "program.hpp"
#include "signals.hpp"

namespace navkiln::python {
namespace {

// A study's runs start so. They import neither the package nor NumPy, whose memory and threads
// would be measured with them, and nothing from the working folder.
constexpr const char* starter =
    "import sys; sys.path = [*filter(None, sys.path), sys.argv.pop(1)]; "
    "import _navkiln; sys.exit(_navkiln.main())";

void stand_in() {
  const std::filesystem::path file = this_binary();
  const auto python = py::module_::import("sys").attr("executable").cast<std::filesystem::path>();
  stand_in_for_program({.code = file,
                        .folder = (file.parent_path() / NAVKILN_MODULE_TO_BIN).lexically_normal(),
                        .command = {python, "-c", starter, file.parent_path()},
                        .as_called = "navkiln"});
}

int run_main() {
  std::vector<std::string> words;
  for (const py::handle word : py::module_::import("sys").attr("argv")[py::slice(1, {}, {})]) {
    words.push_back(word.cast<std::filesystem::path>());
  }
  reclaim_signals();
  const py::gil_scoped_release released;
  return cli::run_command_line(words);
}

}  // namespace
}  // namespace navkiln::python

PYBIND11_MODULE(_navkiln, module) {
  using namespace navkiln::python;
  module.attr("version") = navkiln::library_version();
  module.attr("takes_numpy_2") = PYBIND11_VERSION_HEX >= 0x020C0000;
  module.def("main", &run_main);
  stand_in();
  bind_errors();
  bind_exit();
  bind_interrupts();
  bind_configs(module);
  bind_meshes(module);
  bind_worlds(module);
  bind_paths(module);
  bind_batches(module);
  bind_crowds(module);
  bind_scripts(module);
  bind_lab(module);
}
