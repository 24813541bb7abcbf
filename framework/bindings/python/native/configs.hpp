#pragma once

#include "parts.hpp"
#include "value.hpp"

namespace navkiln::python {

// Of dicts, lists, flags, numbers and texts. `source` names it in errors, and its paths are
// relative to `folder`.
Value value_of(py::handle tree, const std::string& source, const std::filesystem::path& folder);

}  // namespace navkiln::python
