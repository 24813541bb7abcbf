#pragma once

#include <string>
#include <vector>

#include "server.hpp"

namespace navkiln::server {

// Who may use the server.
class Access {
 public:
  // Throws if the options would let strangers in.
  explicit Access(const ServerOptions& options);

  // Refuses what a web page of another site could have sent.
  void require_own_site(const Request& request) const;

  void require_token(const Request& request) const;

 private:
  std::string token_;
  std::vector<std::string> hosts_;
};

}  // namespace navkiln::server
