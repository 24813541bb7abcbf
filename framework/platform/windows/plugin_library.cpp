#include "plugin_library.hpp"

#include <navkiln/kit/text.hpp>
#include <system_error>

#include "file_system.hpp"
#include "plugin_files.hpp"
#include "win32.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

HMODULE module_holding(const void* address) {
  HMODULE module = nullptr;
  check(GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      static_cast<const wchar_t*>(address), &module));
  return module;
}

// What it needs is sought beside it too. A failure shows no dialog.
HMODULE load(const fs::path& file, const char* as_what) {
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  HMODULE library = LoadLibraryExW(fs::absolute(file).make_preferred().c_str(), nullptr,
                                   LOAD_WITH_ALTERED_SEARCH_PATH);
  const DWORD code = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (library != nullptr) return library;
  const std::string reason = code == ERROR_MOD_NOT_FOUND
                                 ? "a library that it needs is missing"
                                 : std::system_category().message(static_cast<int>(code));
  throw Error(
      fmt::format("{}: cannot be loaded{}: {}", file.string(), as_what, kit::trimmed(reason)),
      "it must be a DLL for 64-bit Windows, with the libraries that it needs beside it");
}

void* function_of(HMODULE library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(library, name));
}

}  // namespace

fs::path file_of(HMODULE module) {
  std::wstring name(1 << 15, L'\0');  // the longest that a path can be
  name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

PluginDescriptor open_plugin_library(const fs::path& file) {
  require_plugin_file(file);
  HMODULE library = load(file, " as a plugin");
  return descriptor_from(reinterpret_cast<PluginEntry>(function_of(library, plugin_entry_point)),
                         file);
}

void* open_interpreter(const fs::path& file, const char* function) {
  if (void* entry = function_of(load(file, ""), function)) return entry;
  throw Error(fmt::format("{}: it has no function {}", file.string(), function), "build it again");
}

// As loaded, they hold addresses that differ in each run. The file cannot change meanwhile.
void for_each_read_only_segment(const void* address,
                                const std::function<void(std::string_view)>& take) {
  take(read_bytes(file_of(module_holding(address)), SIZE_MAX / 2));
}

fs::path this_binary() { return file_of(module_holding(plugin_entry_point)); }

// A game has them beside the DLL, and an installation beside its bin/.
const fs::path& built_in_plugin_dir() {
  static const fs::path dir = [] {
    const fs::path folder = this_binary().parent_path();
    std::error_code ignored;
    const bool is_beside = fs::exists(folder / "navkiln/plugins", ignored);
    return ((is_beside ? folder : folder / NAVKILN_BIN_TO_LIB) / "navkiln/plugins")
        .lexically_normal();
  }();
  return dir;
}

}  // namespace navkiln
