#include "serving.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdio>

#include "path_json.hpp"

namespace navkiln::cli {

Exit serve_until_stopped(server::Server& server, const Arguments& arguments,
                         const std::function<void(const std::string& url)>& when_ready) {
  const std::string url = server.listen();
  fmt::print("{}\n", arguments.json ? json_text({{"url", url}}) : "listening on " + url);
  if (std::fflush(stdout) != 0) return Exit::bad_input;  // which main explains
  if (when_ready) when_ready(url);
  std::signal(SIGPIPE, SIG_IGN);  // whoever reads the log may go away
  server.run();
  return Exit::done;
}

}  // namespace navkiln::cli
