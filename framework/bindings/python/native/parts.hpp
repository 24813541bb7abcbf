#pragma once

#include <pybind11/pybind11.h>

// The module `_navkiln` speaks in dicts and arrays. The package `navkiln` gives those their names.
namespace navkiln::python {

namespace py = pybind11;

void bind_errors();
void bind_exit();
void bind_interrupts();
void bind_configs(py::module_& module);
void bind_meshes(py::module_& module);
void bind_worlds(py::module_& module);
void bind_paths(py::module_& module);
void bind_batches(py::module_& module);
void bind_crowds(py::module_& module);
void bind_scripts(py::module_& module);
void bind_lab(py::module_& module);

}  // namespace navkiln::python
