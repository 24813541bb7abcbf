#include "links.hpp"

#include <set>

#include "shapes.hpp"

namespace navkiln {
namespace {

// The ends stand in the table itself or, as in an edit, in its member "link".
shape::Link shape_in(const Value& table) {
  const Value* shape = table.find("link");
  if (shape == nullptr) {
    table.allow_only({"from", "to", "both_ways", "cost", "area", "name", "link"});
    return read_link_shape(table);
  }
  table.allow_only({"link", "area", "name"});
  shape->allow_only({"from", "to", "both_ways", "cost"});
  return read_link_shape(*shape);
}

Link read_link(const Value& table, Frame frame) {
  Link link = link_of(shape_in(table), frame);
  if (const Value* name = table.find("name")) link.name = name->text();
  if (const Value* area = table.find("area")) {
    link.area = area->text();
    if (link.area.empty()) area->fail("is empty", "name an area type, or leave it out for ground");
  }
  return link;
}

}  // namespace

shape::Link read_link_shape(const Value& table) {
  shape::Link link{.from = table.require("from").point(), .to = table.require("to").point()};
  if (const Value* both_ways = table.find("both_ways")) link.both_ways = both_ways->flag();
  if (const Value* cost = table.find("cost")) link.cost = cost->number(not_negative);
  return link;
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
