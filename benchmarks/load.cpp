#include "load.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <navkiln/error.hpp>
#include <sstream>

namespace navkiln::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* wrk_script = R"lua(
local requests, last = {}, 0
function init(args)
  for line in io.lines(args[1]) do
    local method, target, body = line:match("(%S+) (%S+) (.*)")
    table.insert(requests, wrk.format(method, target, {}, body))
  end
end
function request()
  last = last % #requests + 1
  return requests[last]
end
function done(run, latency)
  local errors = 0
  for _, count in pairs(run.errors) do errors = errors + count end
  print("result", run.requests, errors, run.duration / 1e6,
        latency:percentile(50) / 1e3, latency:percentile(99) / 1e3)
end
)lua";

std::string for_shell(const fs::path& path) {
  std::string word = "'";
  for (const char c : path.string()) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::FILE* start(const std::string& command) {
  std::FILE* output = popen(command.c_str(), "re");  // NOLINT(bugprone-command-processor)
  if (output == nullptr) throw Error("cannot run " + command);
  return output;
}

// What follows `label` on the next line that starts with it. Empty if there is none.
std::istringstream line_after(std::FILE* output, const std::string& label) {
  std::string line(1024, '\0');
  while (std::fgets(line.data(), line.size(), output) != nullptr) {
    if (line.starts_with(label)) return std::istringstream(line.substr(label.size()));
  }
  return {};
}

}  // namespace

ServerUnderLoad::ServerUnderLoad(const MeshSet& meshes) {
  std::string folder = fs::temp_directory_path() / "navkiln-bench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw Error("cannot make the folder " + folder);
  folder_ = folder;
  meshes.save(folder_ / "map.navkiln");
  std::ofstream(folder_ / "replay.lua") << wrk_script;

  const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("navkiln");
  output_ = start(
      fmt::format("echo pid $$; NAVKILN_TOKEN= exec {} serve {} --port 0 --limit idle_seconds=3600",
                  for_shell(program), for_shell(folder_ / "map.navkiln")));
  line_after(output_, "pid") >> pid_;
  if (line_after(output_, "listening on http://127.0.0.1:") >> port_) return;
  pclose(output_);
  fs::remove_all(folder_);
  throw Error(program.string() + " did not start", "`./dev bench --server` builds it first");
}

ServerUnderLoad::~ServerUnderLoad() {
  for (const int connection : idle_) close(connection);
  kill(pid_, SIGTERM);
  pclose(output_);
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

LoadResult ServerUnderLoad::load(const std::vector<HttpRequest>& requests, int connections,
                                 int seconds) const {
  std::ofstream file(folder_ / "requests");
  for (const auto& [method, target, body] : requests)
    file << fmt::format("{} {} {}\n", method, target, body);
  file.close();

  std::FILE* wrk =
      start(fmt::format("wrk -t1 -c{} -d{}s -s {} http://127.0.0.1:{} -- {}", connections, seconds,
                        for_shell(folder_ / "replay.lua"), port_, for_shell(folder_ / "requests")));
  LoadResult result;
  line_after(wrk, "result") >> result.requests >> result.errors >> result.seconds >>
      result.median_ms >> result.p99_ms;
  if (pclose(wrk) != 0 || result.requests == 0) {
    throw Error("wrk got no replies", "check that it is installed, as `./dev bench --server` does");
  }
  return result;
}

void ServerUnderLoad::add_idle_connections(int count) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  const sockaddr_in address{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
  for (int i = 0; i < count; ++i) {
    idle_.push_back(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (connect(idle_.back(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw Error(fmt::format("cannot open idle connection number {}", i + 1));
    }
  }
}

double ServerUnderLoad::resident_megabytes() const {
  double pages = 0;
  double resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE) / 1e6;
}

}  // namespace navkiln::bench
