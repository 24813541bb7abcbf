#include <array>

#include "path_json.hpp"
#include "replies.hpp"
#include "routes.hpp"

namespace navkiln::server {
namespace {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array description{
#include "description.inc"
};

// A schema's "x-limits" names the limit that sets each of some keywords.
void put_limits(Json& json, const Limits& limits) {
  if (!json.is_structured()) return;
  for (Json& part : json) put_limits(part, limits);
  if (!json.contains("x-limits")) return;
  const Json keywords = json["x-limits"];
  for (const auto& [keyword, limit] : keywords.items()) {
    for (const auto& [name, which] : Limits::all) {
      if (limit.get<std::string>() == name) json[keyword] = limits.*which;
    }
  }
}

}  // namespace

void add_description_route(Router& router) {
  router.add({"GET", "/openapi.json", Lane::queries, [&limits = router.limits()](const Request&) {
                Json document = Json::parse(description.front().text);
                put_limits(document, limits);
                return json_reply(document);
              }});
}

}  // namespace navkiln::server
