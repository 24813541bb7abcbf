#include <fmt/core.h>

#include <algorithm>

#include "body.hpp"
#include "edit_lists.hpp"
#include "replies.hpp"
#include "routes.hpp"
#include "system.hpp"

namespace navkiln::server {
namespace {

Json map_json(const MapListing& map, const std::string& default_agent) {
  const std::vector<World>& worlds = map.base->worlds;
  Json agents = Json::array();
  Bounds bounds;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    const MeshSummary& summary = map.summaries[i];
    agents.push_back(json_of(worlds[i].agent(), summary));
    if (summary.bounds.empty()) continue;
    bounds.add(summary.bounds.low);
    bounds.add(summary.bounds.high);
  }
  Json object = {{"name", map.name},
                 {"version", map.base->version},
                 {"instances", map.instances},
                 {"up", worlds.front().frame().up == Frame::Up::y ? "y" : "z"},
                 {"bounds", bounds.empty() ? Json() : json_of({bounds.low, bounds.high})},
                 {"agent", default_agent},
                 {"agents", agents}};
  if (worlds.front().is_streamed()) {
    const StreamUsage usage = map.stream->usage();
    object["stream"] = {{"budget", usage.budget},
                        {"held", usage.held},
                        {"most_held", usage.most_held},
                        {"anchored", usage.anchored},
                        {"tiles_read", usage.tiles_read}};
  }
  return object;
}

Reply list_maps(const Atlas& atlas, const std::string& agent, const Limits& limits) {
  Json body = {{"maps", Json::array()}, {"limits", Json::object()}};
  for (const MapListing& map : atlas.list()) body["maps"].push_back(map_json(map, agent));
  for (const auto& [name, which] : Limits::all) body["limits"][std::string(name)] = limits.*which;
  return json_reply(body);
}

InstanceName name_of(const Request& request) {
  return {request.parameters[0], request.parameters[1]};
}

Reply version_reply(const Snapshot& snapshot, int status) {
  Json body = {{"version", snapshot.version}, {"warnings", snapshot.warnings}};
  for (const auto [x, z] : snapshot.tiles) body["tiles"].push_back({x, z});
  return json_reply(body, status);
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

// Where an edit may cost a bake or a whole preparation, a map's edits get threads of their own.
ReplyOrWait change_map(const Atlas& atlas, const std::string& map, const ServerOptions& options,
                       std::function<Reply()> change) {
  const Atlas::Version base = atlas.base(map);
  const World& world = base->worlds.front();
  if (world.planner_follows_edits() && !world.takes_geometry()) return change();
  const unsigned cores = options.threads > 0 ? options.threads : usable_processors();
  const auto reply = std::make_shared<Reply>();
  return Wait{.work = {.queue = map,
                       .threads = std::max(cores, 2U),
                       .run = [reply, change = std::move(change)] { *reply = change(); }},
              .answer = [reply] { return *reply; }};
}

ReplyOrWait put_instance(Atlas& atlas, const Request& request, const ServerOptions& options) {
  const Limits& limits = options.limits;
  require_plain_name(request.parameters[1], limits);
  const auto put = [&atlas, names = request.parameters](const std::optional<Atlas::Edits>& edits) {
    const auto [snapshot, is_new] = atlas.put_instance({names[0], names[1]}, edits);
    return version_reply(*snapshot, is_new ? 201 : 200);
  };
  // Many clients cannot send no body at all.
  if (request.body.empty() || parse_body(request.body, limits) == Json::object()) {
    return put(std::nullopt);
  }
  return change_map(atlas, request.parameters[0], options,
                    std::bind_front(put, edits_in(request, limits)));
}

ReplyOrWait apply_edits(Atlas& atlas, const Request& request, const ServerOptions& options) {
  auto apply = [&atlas, names = request.parameters, edits = edits_in(request, options.limits)] {
    return version_reply(*atlas.apply({names[0], names[1]}, edits), 200);
  };
  return change_map(atlas, request.parameters[0], options, std::move(apply));
}

Reply get_edits(const Atlas& atlas, const Request& request) {
  const Atlas::Version snapshot = atlas.newest(name_of(request));
  return {.body = edits_to_json(snapshot->edits),
          .headers = {{"Navkiln-Version", std::to_string(snapshot->version)}}};
}

}  // namespace

void add_map_routes(Router& router, Atlas& atlas, const ServerOptions& options) {
  const std::string instance = "/v1/maps/{map}/instances/{instance}";
  router.add({"GET", "/v1/maps", Lane::queries,
              [&](const Request&) { return list_maps(atlas, options.agent, options.limits); }});
  router.add({"GET", "/v1/maps/{map}/instances", Lane::queries, [&](const Request& request) {
                return json_reply({{"instances", atlas.instances(request.parameters[0])}});
              }});
  router.add({"PUT", instance, Lane::edits,
              [&](const Request& request) { return put_instance(atlas, request, options); }});
  router.add({"GET", instance, Lane::queries,
              [&](const Request& request) { return get_edits(atlas, request); }});
  router.add({"DELETE", instance, Lane::edits, [&](const Request& request) {
                atlas.remove_instance(name_of(request));
                return Reply{.status = 204};
              }});
  router.add({"POST", instance + "/edits", Lane::edits,
              [&](const Request& request) { return apply_edits(atlas, request, options); }});
}

}  // namespace navkiln::server
