#pragma once

#include <functional>
#include <string>

#include "arguments.hpp"
#include "server.hpp"

namespace navkiln::cli {

// Opens the port, prints its address, gives that to `when_ready`, and serves until it is stopped.
Exit serve_until_stopped(server::Server& server, const Arguments& arguments,
                         const std::function<void(const std::string& url)>& when_ready = {});

}  // namespace navkiln::cli
