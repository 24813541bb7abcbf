#include "links.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>
#include <set>

#include "shapes.hpp"
#include "volumes.hpp"

namespace navkiln {
namespace {

// The ends stand in the table itself or, as in an edit, in its member "link".
shape::Link shape_in(const Value& table) {
  const Value* shape = table.find("link");
  if (shape == nullptr) {
    Names keys = link_shape_keys();
    add_new(keys, {"area", "tags", "name", "link"});
    table.allow_only(keys);
    return read_link_shape(table);
  }
  table.allow_only({"link", "area", "tags", "name"});
  shape->allow_only(link_shape_keys());
  return read_link_shape(*shape);
}

Link read_link(const Value& table, Frame frame) {
  Link link = link_of(shape_in(table), frame);
  if (const Value* name = table.find("name")) link.name = name->text();
  if (const Value* area = table.find("area")) {
    link.area = area->text();
    if (link.area.empty()) area->fail("is empty", "name an area type, or leave it out for ground");
  }
  link.tags = read_tags(table);
  return link;
}

}  // namespace

Names link_shape_keys() { return {"from", "to", "both_ways", "cost", "agents", "blockable"}; }

shape::Link read_link_shape(const Value& table) {
  shape::Link link{.from = table.require("from").point(), .to = table.require("to").point()};
  if (const Value* both_ways = table.find("both_ways")) link.both_ways = both_ways->flag();
  if (const Value* cost = table.find("cost")) link.cost = cost->number(not_negative);
  if (const Value* blockable = table.find("blockable")) link.blockable = blockable->flag();
  if (const Value* agents = table.find("agents")) {
    link.agents = agents->texts();
    if (link.agents.empty()) agents->fail("is empty", "name an agent, or leave it out for all");
  }
  return link;
}

void require_known_agents(const Link& link, const Names& agents) {
  for (const std::string& agent : link.agents) {
    if (contains(agents, agent)) continue;
    throw Error(
        fmt::format(R"(the link "{}" is for the agent "{}", who has no mesh)", link.name, agent),
        did_you_mean(agent, agents) + "the agents are " + join(agents));
  }
}

std::vector<Link> read_links(const std::vector<Value>& tables, Frame frame) {
  std::vector<Link> links;
  std::set<std::string> names;
  for (const Value& table : tables) {
    const Link& link = links.emplace_back(read_link(table, frame));
    if (!link.name.empty() && !names.insert(link.name).second) {
      table.require("name").fail("is \"" + link.name + "\", as an earlier link's is",
                                 "give each link a name of its own, or none");
    }
  }
  return links;
}

}  // namespace navkiln
