#include "common/json_mesh.hpp"

#include "common/text.hpp"

namespace navkiln::kit {
namespace {

Link read_link(const JsonValue& object, const AreaNamer& area_name) {
  Link link{.from = object.require({"from", "start"}).point(),
            .to = object.require({"to", "end"}).point()};
  if (const JsonValue* name = object.find({"name"})) link.name = name->text();
  if (const JsonValue* both = object.find({"both_ways", "bidirectional"})) {
    link.both_ways = both->flag();
  }
  if (const JsonValue* area = object.find({"area"})) link.area = area_name(*area);
  // A negative cost is Unity's way to leave it unset.
  if (const JsonValue* cost = object.find({"cost"}); cost != nullptr && cost->number() >= 0) {
    link.cost = cost->number();
  }
  return link;
}

}  // namespace

VertexId read_vertex_id(const JsonValue& index, const FinishedMesh& mesh) {
  const std::int64_t number = index.integer();
  if (number < 0 || number >= static_cast<std::int64_t>(mesh.vertices.size())) {
    index.fail("there is no vertex " + std::to_string(number) + " among the file's " +
                   std::to_string(mesh.vertices.size()),
               "vertices count from 0");
  }
  return VertexId(static_cast<std::size_t>(number));
}

void read_up_agent_and_links(const JsonValue& root, const AreaNamer& area_name,
                             FinishedMesh& mesh) {
  if (const JsonValue* up = root.find({"up"})) {
    const std::string axis = lower_case(up->text());
    if (axis != "y" && axis != "z") up->fail(R"(expected "y" or "z")");
    mesh.frame = Frame{axis == "y" ? Frame::Up::y : Frame::Up::z};
  }
  // Some scripts write only the agent's name or number there.
  const JsonValue* agent = root.find({"agent"});
  if (agent != nullptr && agent->kind == JsonValue::Kind::object) {
    mesh.agent = Agent{.radius = agent->require({"radius", "agent_radius"}).number(),
                       .height = agent->require({"height", "agent_height"}).number(),
                       .climb = agent->require({"climb", "agent_climb"}).number(),
                       .slope = agent->require({"slope", "agent_slope"}).number()};
  }
  if (const JsonValue* links = root.find({"links"})) {
    for (const JsonValue& link : links->list()) mesh.links.push_back(read_link(link, area_name));
  }
}

}  // namespace navkiln::kit
