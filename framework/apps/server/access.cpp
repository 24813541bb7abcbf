#include "access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/asio/ip/address.hpp>
#include <navkiln/kit/text.hpp>
#include <optional>

#include "replies.hpp"

namespace navkiln::server {
namespace {

// IPv6, in which IPv4 is ::ffff:a.b.c.d.
using Address = std::array<unsigned char, 16>;
constexpr Address ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr Address ipv6_loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
constexpr std::size_t ipv4_start = 12;

std::optional<Address> parse_address(const std::string& text) {
  namespace ip = boost::asio::ip;
  boost::system::error_code failure;
  const ip::address address = ip::make_address(text, failure);
  if (failure || text.find('%') != std::string::npos) return std::nullopt;
  return (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6())
      .to_bytes();
}

bool is_loopback(const Address& address) {
  return address == ipv6_loopback ||
         (std::equal(address.begin(), address.begin() + ipv4_start, ipv4_prefix.begin()) &&
          address[ipv4_start] == 127);
}

// Without its port, which a proxy or a tunnel changes, and without the brackets of IPv6.
std::string name_in(std::string host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string::npos && host[colon] == ':') host.resize(colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return kit::lower_case(host);
}

// An origin is the same with its scheme's usual port, and without.
std::string without_usual_port(std::string origin) {
  const std::string_view port = origin.starts_with("https:") ? ":443" : ":80";
  if (origin.ends_with(port)) origin.erase(origin.size() - port.size());
  return origin;
}

// The time that it takes depends only on the length of `guess`.
bool is_secret(std::string_view guess, const std::string& secret) {
  volatile std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t i = 0; i < guess.size(); ++i) {
    difference = difference | static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

}  // namespace

Access::Access(const ServerOptions& options) : token_(options.token) {
  const std::optional<Address> address = parse_address(options.address);
  if (!address) {
    throw Error(fmt::format("cannot listen on \"{}\": it is not an IP address", options.address),
                "give one such as 127.0.0.1, ::1, or 0.0.0.0 for all of this machine's");
  }
  if (!is_loopback(*address) && token_.empty()) {
    throw Error(fmt::format("cannot listen on {} without a token: other machines could reach it",
                            options.address),
                "put a secret in NAVKILN_TOKEN or in a --token-file, or listen on 127.0.0.1");
  }
  if (std::any_of(token_.begin(), token_.end(), [](char c) { return c <= ' ' || c > '~'; })) {
    throw Error("the token has spaces, line breaks or letters that are not ASCII",
                "`openssl rand -hex 32` makes a good one");
  }
  for (const std::string& host : options.hosts) {
    if (host.empty() || host.find_first_of("/*, ") != std::string::npos) {
      throw Error(fmt::format("--allow-host {}: this is not a host's name", host),
                  "give one name in full, such as --allow-host maps.example.com");
    }
    hosts_.push_back(parse_address(host) ? kit::lower_case(host) : name_in(host));
  }
  hosts_.emplace_back("localhost");
}

void Access::require_own_site(const Request& request) const {
  if (!request.host) {
    throw Refusal(400, "Host", "the request has no Host header", "HTTP/1.1 asks for one");
  }
  // A page can make its own name lead here, but then it sends that name.
  const std::string name = name_in(*request.host);
  const std::optional<Address> address = parse_address(name);
  const bool is_own =
      address && (is_loopback(*address) || address == parse_address(request.local_address));
  if (!is_own && std::find(hosts_.begin(), hosts_.end(), name) == hosts_.end()) {
    throw Refusal(403, "Host", fmt::format("the Host {} is not this server", shown(*request.host)),
                  "use its address, or start it with --allow-host NAME");
  }
  if (!request.origin) return;
  const std::string origin = without_usual_port(kit::lower_case(*request.origin));
  const std::string host = kit::lower_case(*request.host);
  if (origin != without_usual_port("http://" + host) &&
      origin != without_usual_port("https://" + host)) {
    throw Refusal(403, "Origin",
                  fmt::format("the Origin {} is another site", shown(*request.origin)),
                  "only a page from the same host and port may call this server");
  }
}

void Access::require_token(const Request& request) const {
  if (token_.empty()) return;
  constexpr std::string_view scheme = "bearer ";
  const std::string& given = request.authorization;
  const bool is_bearer = kit::lower_case(given.substr(0, scheme.size())) == scheme;
  const std::size_t start = std::min(given.find_first_not_of(' ', scheme.size()), given.size());
  if (is_bearer && is_secret(std::string_view(given).substr(start), token_)) return;
  Refusal refusal(401, "Authorization",
                  is_bearer ? "the token is wrong" : "the request has no token",
                  "send the server's as `Authorization: Bearer TOKEN`");
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  throw std::move(refusal);
}

}  // namespace navkiln::server
