#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "builder.hpp"
#include "server.hpp"
#include "support/baking.hpp"

namespace navkiln::test {

// Two rooms of 10 by 10, with a door at 10,0,5 through which the agent "ogre" does not fit.
inline MeshSet two_rooms(const Assignments& assignments = {"agents.ogre.radius=1.6"}) {
  levels::Builder builder;
  builder.floor({0, 0, 20, 10});
  builder.wall({10, 0, 0}, {10, 0, 10}, 3, {{.along = 5}});
  return bake_scene(builder.finish(), config_with(assignments)).meshes;
}

inline const std::string across = R"({"from": [3, 0, 3], "to": [17, 0, 3]})";
inline const std::string shut_door =
    R"([{"add": "door", "box": {"centre": [10, 1, 5], "size": [0.4, 2, 3]}}])";

inline nlohmann::json body_of(const server::Reply& reply) {
  return nlohmann::json::parse(reply.body);
}

// Such as "400 from", or "413 queries batch" with the limit that was broken.
inline std::string refusal_in(const server::Reply& reply) {
  const nlohmann::json body = body_of(reply);
  const std::string limit = body.value("limit", "");
  return std::to_string(reply.status) + " " + body.value("field", "") + (limit.empty() ? "" : " ") +
         limit;
}

}  // namespace navkiln::test
