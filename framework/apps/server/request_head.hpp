#pragma once

#include <optional>
#include <string>
#include <vector>

#include "http.hpp"

namespace navkiln::server {

// What RFC 9112 asks of a request's first lines, beyond their grammar.
struct RequestHead {
  bool is_http_1_0 = false;
  std::vector<std::string> hosts;              // one for each Host line
  std::optional<std::string> transfer_coding;  // all Transfer-Encoding lines, joined
  bool is_chunked = false;                     // the last of those codings, and no other
  std::string local_authority;                 // the address and port that the client reached

  // Refuses a body whose end or content cannot be known (section 6.1).
  void require_clear_framing() const;

  // Sets the request's `host`, and leaves only the path and query in its `target` (section 3.2).
  void resolve_target(Request& request) const;
};

}  // namespace navkiln::server
