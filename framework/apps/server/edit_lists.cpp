#include "edit_lists.hpp"

#include <fmt/core.h>

#include <cstring>

#include "body.hpp"
#include "replies.hpp"

namespace navkiln::server {
namespace {

template <class Names>
void require_few_and_short(const Names& names, const std::string& field, const Limits& limits) {
  limits.require(&Limits::members, field, names.size(), "names");
  for (const std::string& name : names) {
    limits.require(&Limits::name_bytes, field, name.size(), "bytes in a name");
  }
}

void require_within_limits(const WorldEdit& edit, const std::string& field, const Limits& limits) {
  limits.require(&Limits::name_bytes, field + (edit.shape ? ".add" : ".remove"), edit.name.size(),
                 "bytes");
  limits.require(&Limits::name_bytes, field + ".area", edit.area.size(), "bytes");
  require_few_and_short(edit.tags, field + ".tags", limits);
  if (const auto* link = edit.shape ? std::get_if<shape::Link>(&*edit.shape) : nullptr) {
    require_few_and_short(link->agents, field + ".link.agents", limits);
  }
  if (const auto* prism = edit.shape ? std::get_if<shape::Prism>(&*edit.shape) : nullptr) {
    limits.require(&Limits::corners, field + ".prism.outline", prism->outline.size(), "corners");
  }
}

// The library's message starts "SOURCE: FIELD ".
std::vector<WorldEdit> parsed_edits(const std::string& body) try {
  return parse_edits(body, "body");
} catch (const Error& error) {
  throw refusal_of_edits(std::string(error.what()).substr(std::strlen("body: ")));
}

}  // namespace

std::vector<WorldEdit> edits_in(const Request& request, const Limits& limits) {
  const Json list = parse_body(request.body, limits);
  if (list.is_array()) limits.require(&Limits::edits, "edits", list.size(), "items");
  std::vector<WorldEdit> edits = parsed_edits(request.body);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    require_within_limits(edits[i], fmt::format("edits[{}]", i), limits);
  }
  return edits;
}

}  // namespace navkiln::server
