#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace navkiln::test {

// The text of docs/reference.md, from `own_keys()` and the list that `navkiln plugins --json`
// gives.
std::string reference_page(const nlohmann::json& plugins);

}  // namespace navkiln::test
