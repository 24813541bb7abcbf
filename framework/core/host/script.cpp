#include "script.hpp"

#include <atomic>

#include "files.hpp"
#include "plugin_library.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

std::atomic<ScriptLoader> given_loader = nullptr;

ScriptLoader embedded_loader(const fs::path& script) {
  const fs::path library = built_in_plugin_dir().parent_path() / "loaders/python.so";
  if (!fs::exists(status_of(library))) {
    throw Error(script.string() + ": this navkiln cannot run a stage in Python",
                "use the command `navkiln` that comes with the Python package");
  }
  static const ScriptLoader loader = reinterpret_cast<ScriptLoaderEntry>(
      open_interpreter(library, script_loader_entry))(library.parent_path());
  return loader;
}

}  // namespace

void set_script_loader(ScriptLoader loader) { given_loader = loader; }

Script load_script(const fs::path& file) {
  if (!fs::is_regular_file(status_of(file))) {
    throw Error(file.string() + ": cannot load the plugin: there is no such file",
                "give the path of a plugin's .py file, or an installed plugin's name");
  }
  const ScriptLoader given = given_loader;
  return (given != nullptr ? given : embedded_loader(file))(file);
}

}  // namespace navkiln
