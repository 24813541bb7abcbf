#include "request_head.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <navkiln/kit/text.hpp>

#include "replies.hpp"

namespace navkiln::server {
namespace {

bool is_made_of(std::string_view text, std::string_view signs) {
  return std::all_of(text.begin(), text.end(), [&](unsigned char c) {
    return std::isalnum(c) != 0 || signs.find(static_cast<char>(c)) != std::string_view::npos;
  });
}

// A host and perhaps a port, as RFC 3986 writes them.
bool is_authority(std::string_view text) {
  const std::size_t colon = text.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && text[colon] == ':') text = text.substr(0, colon);
  if (text.starts_with('[') && text.ends_with(']')) {
    return text.size() > 2 && is_made_of(text.substr(1, text.size() - 2), ":.");
  }
  return is_made_of(text, "-._~%!$&'()*+,;=");
}

// Such a target names the host itself, and the Host header then counts for nothing.
void split_absolute_target(Request& request) {
  constexpr std::string_view divider = "://";
  const std::string& target = request.target;
  const std::size_t scheme_end = target.find(divider);
  if (target.starts_with('/') || scheme_end == std::string::npos) return;
  if (kit::lower_case(target.substr(0, scheme_end)) != "http") {
    throw Refusal(421, "target", fmt::format("{} is not an http:// address", shown(target)),
                  "this server speaks plain HTTP; send only the path");
  }
  const std::size_t start = scheme_end + divider.size();
  const std::size_t end = std::min(target.find_first_of("/?", start), target.size());
  const std::string authority = target.substr(start, end - start);
  if (authority.empty() || authority.starts_with(':') || !is_authority(authority)) {
    throw Refusal(400, "target", fmt::format("{} names no valid host", shown(target)),
                  "write http://HOST:PORT/PATH with no user, or send only the path");
  }
  const std::string rest = target.substr(end);
  request.host = authority;
  request.target = rest.starts_with('/') ? rest : "/" + rest;
}

}  // namespace

void RequestHead::require_clear_framing() const {
  if (!transfer_coding) return;
  if (is_http_1_0) {
    throw Refusal(400, "Transfer-Encoding", "HTTP/1.0 has no Transfer-Encoding",
                  "send Content-Length, or use HTTP/1.1");
  }
  std::string codings = kit::lower_case(*transfer_coding);
  std::erase_if(codings, [](char c) { return c == ' ' || c == '\t' || c == ','; });
  if (is_chunked && codings == "chunked") return;
  throw Refusal(is_chunked ? 501 : 400, "body",
                fmt::format("the body's Transfer-Encoding is {}", shown(*transfer_coding)),
                "send it with Content-Length, or only chunked");
}

void RequestHead::resolve_target(Request& request) const {
  if (hosts.size() > 1 || (hosts.empty() && !is_http_1_0)) {
    throw Refusal(400, "Host", fmt::format("the request has {} Host headers", hosts.size()),
                  "HTTP/1.1 asks for one");
  }
  if (!hosts.empty() && !is_authority(hosts.front())) {
    throw Refusal(400, "Host", fmt::format("the Host {} is not valid", shown(hosts.front())),
                  "give a name or an address, and perhaps a port");
  }
  // No browser leaves out Host, so no page of another site gets in this way.
  request.host = hosts.empty() ? local_authority : hosts.front();
  split_absolute_target(request);
}

}  // namespace navkiln::server
