#pragma once

#include <string>
#include <vector>

#include "server.hpp"
#include "subject.hpp"

namespace navkiln::viewer {

// Bakes or loads the subject, makes it a map of `server`, and adds the page and its routes. Gives
// the warnings, and the reason if the level could not be baked.
std::vector<std::string> add_viewer(server::Server& server, const Subject& subject);

}  // namespace navkiln::viewer
