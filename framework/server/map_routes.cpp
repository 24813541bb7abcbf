#include <fmt/core.h>

#include <algorithm>

#include "body.hpp"
#include "edit_lists.hpp"
#include "replies.hpp"
#include "routes.hpp"

namespace navkiln::server {
namespace {

Json map_json(const MapListing& map, const std::string& default_agent) {
  const std::vector<World>& worlds = map.base->worlds;
  Json agents = Json::array();
  Bounds bounds;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    const MeshSummary& summary = map.summaries[i];
    agents.push_back(json_of(worlds[i].mesh().agent, summary));
    if (summary.bounds.empty()) continue;
    bounds.add(summary.bounds.low);
    bounds.add(summary.bounds.high);
  }
  return {{"name", map.name},
          {"version", map.base->version},
          {"instances", map.instances},
          {"up", worlds.front().frame().up == Frame::Up::y ? "y" : "z"},
          {"bounds", bounds.empty() ? Json() : json_of({bounds.low, bounds.high})},
          {"agent", default_agent},
          {"agents", agents}};
}

Reply list_maps(const Atlas& atlas, const std::string& agent, const Limits& limits) {
  Json body = {{"maps", Json::array()}, {"limits", Json::object()}};
  for (const MapListing& map : atlas.list()) body["maps"].push_back(map_json(map, agent));
  for (const auto& [name, which] : Limits::all) body["limits"][std::string(name)] = limits.*which;
  return json_reply(body);
}

Place place_of(const Request& request) { return {request.parameters[0], request.parameters[1]}; }

Reply version_reply(const Snapshot& snapshot, int status) {
  return json_reply({{"version", snapshot.version}, {"warnings", snapshot.warnings}}, status);
}

// Such a name is the same in a URL, in JSON and in a proxy's config.
void require_plain_name(const std::string& name, const Limits& limits) {
  limits.require(&Limits::name_bytes, "instance", name.size(), "bytes");
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_.~:@").find(c) != std::string_view::npos;
  };
  if (std::all_of(name.begin(), name.end(), is_plain) && !name.starts_with('.')) return;
  throw Refusal(400, "instance", fmt::format("an instance cannot be named {}", shown(name)),
                "use ASCII letters, digits and - _ . ~ : @, with no dot first");
}

Reply put_instance(Atlas& atlas, const Request& request, const Limits& limits) {
  require_plain_name(request.parameters[1], limits);
  // Many clients cannot send no body at all.
  const bool has_edits =
      !request.body.empty() && parse_body(request.body, limits) != Json::object();
  const auto [snapshot, is_new] = atlas.put_instance(
      place_of(request), has_edits ? std::optional(edits_in(request, limits)) : std::nullopt);
  return version_reply(*snapshot, is_new ? 201 : 200);
}

Reply get_edits(const Atlas& atlas, const Request& request) {
  const Atlas::Version snapshot = atlas.newest(place_of(request));
  return {.body = edits_to_json(snapshot->edits()),
          .headers = {{"Navkiln-Version", std::to_string(snapshot->version)}}};
}

}  // namespace

void add_map_routes(Router& router, Atlas& atlas, const std::string& agent) {
  const Limits& limits = router.limits();
  const std::string instance = "/v1/maps/{map}/instances/{instance}";
  router.add({"GET", "/v1/maps", Lane::queries,
              [&, agent](const Request&) { return list_maps(atlas, agent, limits); }});
  router.add({"GET", "/v1/maps/{map}/instances", Lane::queries, [&](const Request& request) {
                return json_reply({{"instances", atlas.instances(request.parameters[0])}});
              }});
  router.add({"PUT", instance, Lane::edits,
              [&](const Request& request) { return put_instance(atlas, request, limits); }});
  router.add({"GET", instance, Lane::queries,
              [&](const Request& request) { return get_edits(atlas, request); }});
  router.add({"DELETE", instance, Lane::edits, [&](const Request& request) {
                atlas.remove_instance(place_of(request));
                return Reply{.status = 204};
              }});
  router.add({"POST", instance + "/edits", Lane::edits, [&](const Request& request) {
                return version_reply(*atlas.apply(place_of(request), edits_in(request, limits)),
                                     200);
              }});
}

}  // namespace navkiln::server
