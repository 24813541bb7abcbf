#include "loaded.hpp"

#include <fmt/core.h>

#include "out_of_memory.hpp"

namespace navkiln {

void rethrow_from_plugin(std::string_view stage, const std::string& name) {
  std::string reason = "it threw something that is no std::exception";
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw PluginOutOfMemory(
        fmt::format("the plugin {}/{} failed: it ran out of memory", stage, name),
        std::string(memory_remedy(stage)));
  } catch (const std::exception& failure) {
    reason = failure.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the first reason stands
  }
  throw PluginError(
      fmt::format("the plugin {}/{} failed: {}", stage, name, reason),
      fmt::format("`navkiln plugins {}` lists the others that could do its job", stage));
}

}  // namespace navkiln
