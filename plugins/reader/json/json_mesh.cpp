#include "json_mesh.hpp"

#include <navkiln/kit/text.hpp>

namespace navkiln::json_mesh {

Tags read_tags(const text::JsonValue& object) {
  Tags tags;
  if (const text::JsonValue* list = object.find({"tags"})) {
    for (const text::JsonValue& tag : list->list()) {
      if (tag.text().empty()) tag.fail("a tag has no name");
      tags.insert(tag.text());
    }
  }
  return tags;
}

Link read_link(const text::JsonValue& object, const AreaNamer& area_name) {
  Link link{.from = object.require({"from", "start"}).point(),
            .to = object.require({"to", "end"}).point()};
  if (const text::JsonValue* name = object.find({"name"})) link.name = name->text();
  if (const text::JsonValue* both = object.find({"both_ways", "bidirectional"})) {
    link.both_ways = both->flag();
  }
  if (const text::JsonValue* area = object.find({"area"})) link.area = area_name(*area);
  // A negative cost is Unity's way to leave it unset.
  if (const text::JsonValue* cost = object.find({"cost"}); cost != nullptr && cost->number() >= 0) {
    link.cost = cost->number();
  }
  link.tags = read_tags(object);
  if (const text::JsonValue* blockable = object.find({"blockable"}))
    link.blockable = blockable->flag();
  if (const text::JsonValue* id = object.find({"user_id"})) {
    if (id->integer() < 0 || id->integer() > UINT32_MAX) id->fail("expected 0 to 4294967295");
    link.user_id = static_cast<std::uint32_t>(id->integer());
  }
  return link;
}

std::span<const text::JsonValue> links_in(const text::JsonValue& root) {
  const text::JsonValue* links = root.find({"links"});
  return links == nullptr ? std::span<const text::JsonValue>() : links->list();
}

VertexId read_vertex_id(const text::JsonValue& index, const FinishedMesh& mesh) {
  const std::int64_t number = index.integer();
  if (number < 0 || number >= static_cast<std::int64_t>(mesh.vertices.size())) {
    index.fail("there is no vertex " + std::to_string(number) + " among the file's " +
                   std::to_string(mesh.vertices.size()),
               "vertices count from 0");
  }
  return VertexId(static_cast<std::size_t>(number));
}

void read_up_and_agent(const text::JsonValue& root, FinishedMesh& mesh) {
  if (const text::JsonValue* up = root.find({"up"})) {
    const std::string axis = kit::lower_case(up->text());
    if (axis != "y" && axis != "z") up->fail(R"(expected "y" or "z")");
    mesh.frame = Frame{axis == "y" ? Frame::Up::y : Frame::Up::z};
  }
  // Some scripts write only the agent's name or number there.
  const text::JsonValue* agent = root.find({"agent"});
  if (agent != nullptr && agent->kind == text::JsonValue::Kind::object) {
    mesh.agent = Agent{.radius = agent->require({"radius", "agent_radius"}).number(),
                       .height = agent->require({"height", "agent_height"}).number(),
                       .climb = agent->require({"climb", "agent_climb"}).number(),
                       .slope = agent->require({"slope", "agent_slope"}).number()};
  }
}

}  // namespace navkiln::json_mesh
