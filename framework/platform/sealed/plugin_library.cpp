// For builds that have their plugins linked in, and load no library and start no program: the
// runtime, the standalone library and WebAssembly.
#include "plugin_library.hpp"

#include "process.hpp"

namespace navkiln {
namespace {

[[noreturn]] void refuse(const std::string& file) {
  throw Error(file + ": this build of navkiln has only the plugins that are linked into it",
              "link the plugin too, and name its class with Config::add_plugin");
}

}  // namespace

PluginDescriptor open_plugin_library(const std::filesystem::path& file) { refuse(file.string()); }

void* open_interpreter(const std::filesystem::path& file, const char* /*function*/) {
  refuse(file.string());
}

WorkerOutput run_worker_program(const WorkerCall& call, const Context& /*context*/) {
  refuse(call.program);
}

// The release, which a bake records anyway, stands for the code.
void for_each_read_only_segment(const void* /*address*/,
                                const std::function<void(std::string_view)>& /*take*/) {}

const std::filesystem::path& built_in_plugin_dir() {
  static const std::filesystem::path none;
  return none;
}

}  // namespace navkiln
