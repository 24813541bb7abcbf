#include "body.hpp"
#include "replies.hpp"
#include "routes.hpp"

namespace navkiln::server {
namespace {

std::vector<Anchor> anchors_in(const Request& request, const Limits& limits) {
  const Json body = parse_body(request.body, limits);
  if (body.is_array()) limits.require(&Limits::batch, "anchors", body.size(), "items");
  std::vector<Anchor> anchors;
  for (const Field& anchor : Field(body, "anchors").items()) {
    anchor.allow_only({"point", "radius"});
    anchors.push_back({anchor.require("point").point(), anchor.require("radius").distance()});
  }
  return anchors;
}

Reply anchors_reply(const Snapshot& snapshot) {
  Json list = Json::array();
  for (const auto& [point, radius] : snapshot.worlds.front().anchors()) {
    list.push_back({{"point", json_of(point)}, {"radius", radius}});
  }
  return json_reply(list);
}

Reply get_anchors(const Atlas& atlas, const Request& request) {
  const std::vector<std::string>& names = request.parameters;
  return anchors_reply(names.size() == 1 ? *atlas.base(names[0])
                                         : *atlas.newest({names[0], names[1]}));
}

Reply put_anchors(Atlas& atlas, const Request& request) {
  const std::vector<std::string>& names = request.parameters;
  const std::vector<Anchor> anchors = anchors_in(request, atlas.preparing().limits);
  return anchors_reply(names.size() == 1 ? *atlas.set_anchors(names[0], anchors)
                                         : *atlas.set_anchors({names[0], names[1]}, anchors));
}

}  // namespace

void add_anchor_routes(Router& router, Atlas& atlas) {
  for (const char* path :
       {"/v1/maps/{map}/anchors", "/v1/maps/{map}/instances/{instance}/anchors"}) {
    router.add({"GET", path, Lane::queries,
                [&](const Request& request) { return get_anchors(atlas, request); }});
    router.add({"PUT", path, Lane::edits,
                [&](const Request& request) { return put_anchors(atlas, request); }});
  }
}

}  // namespace navkiln::server
