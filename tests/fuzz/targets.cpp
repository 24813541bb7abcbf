#include "targets.hpp"

#include <navkiln/error.hpp>

namespace navkiln::fuzz {

std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto group : {level_targets, mesh_targets, setting_targets, request_targets}) {
    for (const Target& target : group()) all.push_back(target);
  }
  return all;
}

Target target_named(const std::string& name) {
  std::string names;
  for (const Target& target : all_targets()) {
    if (target.name == name) return target;
    names += " " + target.name;
  }
  throw Error("there is no fuzz target \"" + name + "\"", "choose from" + names);
}

std::string refusal_of(const Target& target, const std::string& input) {
  try {
    target.run(input);
  } catch (const PluginError&) {
    throw;
  } catch (const Error& refusal) {
    return refusal.what();
  }
  return {};
}

}  // namespace navkiln::fuzz
