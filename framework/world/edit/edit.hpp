#pragma once

#include <navkiln/link.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <variant>

namespace navkiln {

// Takes back the volume or link of that name.
struct Removal {
  std::string name;
  bool if_any = false;  // it is no fault that there is none
};

// A change to a world. Adding a name that exists moves it. A volume with no area type or tags is an
// obstacle, and is grown by the agent's radius.
using Edit = std::variant<Volume, Link, Removal>;

inline const std::string& name_of(const Edit& edit) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, edit);
}

}  // namespace navkiln
