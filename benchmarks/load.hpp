#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <navkiln/mesh_set.hpp>
#include <string>
#include <vector>

namespace navkiln::bench {

struct HttpRequest {
  std::string method;
  std::string target;
  std::string body;
};

struct LoadResult {
  std::uint64_t requests = 0;
  std::uint64_t errors = 0;  // replies of 400 or more, timeouts and broken connections
  double seconds = 0;
  double median_ms = 0;
  double p99_ms = 0;
};

// The real program on a free port of loopback, serving `meshes` as the map "map".
class ServerUnderLoad {
 public:
  explicit ServerUnderLoad(const MeshSet& meshes);
  ServerUnderLoad(const ServerUnderLoad&) = delete;
  ServerUnderLoad& operator=(const ServerUnderLoad&) = delete;
  ~ServerUnderLoad();

  // Has wrk send these round and round.
  [[nodiscard]] LoadResult load(const std::vector<HttpRequest>& requests, int connections,
                                int seconds) const;

  // They stay open, and say nothing.
  void add_idle_connections(int count);

  [[nodiscard]] double resident_megabytes() const;

 private:
  std::filesystem::path folder_;
  std::FILE* output_ = nullptr;
  int pid_ = 0;
  int port_ = 0;
  std::vector<int> idle_;
};

}  // namespace navkiln::bench
