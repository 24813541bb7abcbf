#pragma once

#include <memory>
#include <navkiln/plugin.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace navkiln {

class PluginOutOfMemory : public PluginError {
 public:
  using PluginError::PluginError;
};

// Call in a catch block. Lets `Error` through, and blames anything else on the plugin.
[[noreturn]] void rethrow_from_plugin(std::string_view stage, const std::string& name);

// A stage object, with what its plugin says about itself.
template <class StageType>
struct Loaded {
  std::shared_ptr<const StageType> object;
  PluginInfo info;
  std::optional<std::uint64_t> script_hash;  // of its code, if that is no library's

  // Such as "regions/watershed".
  [[nodiscard]] std::string label() const { return StageType::stage + ("/" + info.name); }

  // Runs `use(*object)`, and names the plugin if that fails.
  template <class Use>
  decltype(auto) call(Use&& use) const {
    try {
      return std::forward<Use>(use)(*object);
    } catch (...) {
      rethrow_from_plugin(StageType::stage, info.name);
    }
  }
};

}  // namespace navkiln
