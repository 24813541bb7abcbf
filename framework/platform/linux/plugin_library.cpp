#include "plugin_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <bit>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <fstream>
#include <span>

#include "plugin_files.hpp"
#include "program.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

// The loader would map the missing part of a file that is cut short, and crash on it.
void check_file_is_whole(const fs::path& file) {
  const std::uintmax_t size = require_plugin_file(file);
  ElfW(Ehdr) header{};
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  const bool is_native_elf =
      std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof header;
  if (is_native_elf && header.e_shoff + header.e_shnum * sizeof(ElfW(Shdr)) > size) {
    throw Error(fmt::format("{}: the library is cut short", file.string()),
                "build or copy it again");
  }
}

std::string loader_complaint(const fs::path& file) {
  const char* text = dlerror();
  const std::string complaint = text != nullptr ? text : "the system's loader refused it";
  const std::string prefix = file.string() + ": ";
  return complaint.starts_with(prefix) ? complaint.substr(prefix.size()) : complaint;
}

// The folder of libnavkiln.so, whether this code is in it or linked into a program.
fs::path library_dir() {
  const fs::path binary = this_binary();
  if (!has_stand_in() && binary.filename().string().find(".so") != std::string::npos) {
    return binary.parent_path();
  }
  const fs::path& programs = this_program().folder;
  const fs::path installed = (programs / NAVKILN_BIN_TO_LIB).lexically_normal();
  std::error_code ignored;
  return fs::exists(installed / "navkiln", ignored) ? installed : programs.parent_path() / "lib";
}

}  // namespace

PluginDescriptor open_plugin_library(const fs::path& file) {
  check_file_is_whole(file);

  const fs::path absolute = fs::absolute(file);  // a bare name would be sought in system folders
  std::error_code code;
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_NODELETE);
  const boost::dll::shared_library library(absolute, code, mode);
  if (code) {
    throw Error(fmt::format("{}: cannot be loaded as a plugin: {}", file.string(),
                            loader_complaint(absolute)),
                "a plugin is a shared library built for this machine; `ldd` shows what it needs");
  }

  return descriptor_from(library.has(plugin_entry_point)
                             ? &library.get<const PluginDescriptor*()>(plugin_entry_point)
                             : nullptr,
                         file);
}

void* open_interpreter(const fs::path& file, const char* function) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE);
  if (void* entry = library != nullptr ? dlsym(library, function) : nullptr) return entry;
  throw Error(fmt::format("{}: cannot be loaded: {}", file.string(), loader_complaint(file)),
              "`ldd` shows what it needs");
}

namespace {

// AddressSanitizer puts gaps between constants, which it lets no checked code read.
[[gnu::no_sanitize_address]] std::string unchecked_copy(std::string_view bytes) {
  std::string copy(bytes.size(), '\0');
  const volatile char* source = bytes.data();
  for (char& byte : copy) byte = *source++;
  return copy;
}

}  // namespace

void for_each_read_only_segment(const void* address,
                                const std::function<void(std::string_view)>& take) {
  struct Search {
    std::uintptr_t address;
    std::vector<std::string_view> segments;
  } search{reinterpret_cast<std::uintptr_t>(address)};
  const auto visit = [](dl_phdr_info* binary, std::size_t /*size*/, void* data) {
    auto& [wanted, segments] = *static_cast<Search*>(data);
    segments.clear();
    bool holds_it = false;
    for (const ElfW(Phdr) & segment : std::span(binary->dlpi_phdr, binary->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD) continue;
      const std::uintptr_t start = binary->dlpi_addr + segment.p_vaddr;
      holds_it = holds_it || wanted - start < segment.p_memsz;
      if ((segment.p_flags & (PF_R | PF_W)) != PF_R) continue;
      segments.emplace_back(std::bit_cast<const char*>(start), segment.p_filesz);
    }
    return holds_it ? 1 : 0;
  };
  if (dl_iterate_phdr(visit, &search) == 0) return;
  for (const std::string_view segment : search.segments) {
    take(NAVKILN_SANITIZER ? unchecked_copy(segment) : segment);
  }
}

fs::path this_binary() { return fs::weakly_canonical(boost::dll::this_line_location()); }

const fs::path& built_in_plugin_dir() {
  static const fs::path dir = library_dir() / "navkiln/plugins";
  return dir;
}

}  // namespace navkiln
