#include "serving.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "path_json.hpp"
#include "signals.hpp"

namespace navkiln::cli {

Exit serve_until_stopped(server::Server& server, const Arguments& arguments,
                         const std::function<void(const std::string& url)>& when_ready) {
  const std::string url = server.listen();
  fmt::print("{}\n", arguments.json ? json_text({{"url", url}}) : "listening on " + url);
  if (std::fflush(stdout) != 0) return Exit::bad_input;  // which main explains
  if (when_ready) when_ready(url);
  survive_broken_pipes();  // whoever reads the log may go away
  server.run();
  // A planner need not ever ask whether it should stop. Every request has had its reply.
  if (server.is_preparing()) std::_Exit(static_cast<int>(Exit::done));
  return Exit::done;
}

}  // namespace navkiln::cli
