#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/config.hpp>
#include <navkiln/mesh_set.hpp>
#include <string>
#include <vector>

#include "http.hpp"
#include "limits.hpp"
#include "map_start.hpp"

namespace navkiln::server {

struct ServerOptions {
  std::string address = "127.0.0.1";  // any but loopback needs a token
  std::uint16_t port = 0;             // 0 picks a free one
  std::string token;
  std::vector<std::string> hosts;  // names that a Host header may have, beside the server's own
  std::string agent = "default";   // for requests that name none
  int threads = 0;                 // 0 uses every core
  bool stop_on_signals = false;    // SIGTERM and SIGINT; a second one ends the process
  Limits limits;
};

// Answers queries on maps over HTTP.
class Server {
 public:
  // Throws if the options are unsafe. It opens no socket yet.
  explicit Server(const ServerOptions& options = {});
  ~Server();

  // Adds a map, or replaces one, and gives the warnings of opening it. Instances keep their edits,
  // on the new mesh. If it throws, nothing has changed. Any thread may call it, at any time.
  std::vector<std::string> put_map(const std::string& name, const MapMeshes& meshes,
                                   const Config& config = {}, const MapStart& start = {});

  // Only before `run`. Its requests pass the same checks as all others.
  void add_route(Route route);

  [[nodiscard]] const Limits& limits() const;

  // Opens the port, and gives an address such as "http://127.0.0.1:8080".
  std::string listen();

  // Serves until it is stopped, and then finishes what is in flight.
  void run();

  // From any thread, once it listens. Preparations have a second to end, and are then cancelled.
  void stop();

  // After `run`: whether a planner has yet to notice that. The destructor would wait for it.
  [[nodiscard]] bool is_preparing() const;

  // What a client would get, worked out on the calling thread with no socket.
  Reply answer(Request request);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navkiln::server
