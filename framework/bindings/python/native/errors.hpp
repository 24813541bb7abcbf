#pragma once

#include <memory>
#include <navkiln/error.hpp>

#include "parts.hpp"

namespace navkiln::python {

// A Python object that any thread may let go of, at any time.
using Held = std::shared_ptr<const py::object>;

Held hold(py::object object);

// Takes what Python raised through the library, which may catch it as the `Error` that it is like.
// Back in Python, it is raised again, or is the cause of a `PluginError`.
[[noreturn]] void throw_through_library(const py::error_already_set& raised,
                                        const std::string& culprit);

}  // namespace navkiln::python
