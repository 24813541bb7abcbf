#pragma once

#include <memory>
#include <string>

#include "preparer.hpp"
#include "router.hpp"

namespace navkiln::server {

// An open port, and the threads that serve it.
class Listener {
 public:
  virtual ~Listener() = default;

  [[nodiscard]] virtual std::string url() const = 0;
  [[nodiscard]] virtual std::size_t open_connections() const = 0;

  // Returns once it has been stopped, and the last reply is sent.
  virtual void run() = 0;
  virtual void stop() = 0;
};

std::unique_ptr<Listener> open_listener(const ServerOptions& options, Router& router,
                                        Preparer& preparer);

}  // namespace navkiln::server
