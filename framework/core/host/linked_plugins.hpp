#pragma once

#include <navkiln/plugin.hpp>
#include <span>
#include <string_view>

namespace navkiln {

struct LinkedPlugin {
  std::string_view stage;
  std::string_view name;
  const PluginDescriptor* (*entry)();
};

// Those that are part of this library, in the order of their names. A static build generates this
// function, and the others take it from no_linked_plugins.cpp.
std::span<const LinkedPlugin> linked_plugins();

}  // namespace navkiln
