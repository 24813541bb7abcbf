#pragma once

#include <io.h>
#include <windows.h>

#include <bit>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "descriptor.hpp"

// What the calls of Windows share. Failures throw `std::system_error`.
namespace navkiln {

// Throws the `errno` that says the same as `GetLastError`, where there is one.
[[noreturn]] void throw_last_error();

inline void check(BOOL has_worked) {
  if (has_worked == FALSE) throw_last_error();
}

using Handle = std::shared_ptr<void>;

inline Handle owned(HANDLE handle) {
  check(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return {handle, CloseHandle};
}

// Takes what `CreateFileW` or `CreatePipe` gave.
Descriptor descriptor_for(HANDLE handle);

inline HANDLE handle_of(const Descriptor& file) {
  return std::bit_cast<HANDLE>(_get_osfhandle(file.get()));
}

inline std::wstring wide(std::string_view utf8) {
  return std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).wstring();
}

inline std::string narrow(std::wstring_view utf16) {
  const std::u8string utf8 = std::filesystem::path(utf16).u8string();
  return {utf8.begin(), utf8.end()};
}

// Null stands for the program.
std::filesystem::path file_of(HMODULE module);

}  // namespace navkiln
