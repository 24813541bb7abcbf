#include "system.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <navkiln/kit/text.hpp>

#include "win32.hpp"

namespace navkiln {
namespace {

// Empty if there is none.
std::string machine_setting(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD size = sizeof text;
  RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size);
  return std::string(kit::trimmed(narrow(text.data())));
}

}  // namespace

std::string host_name() {
  std::array<wchar_t, 256> name{};
  DWORD size = name.size();
  GetComputerNameExW(ComputerNameDnsHostname, name.data(), &size);
  return narrow(name.data());
}

std::string system_name() {
  return fmt::format(
      "Windows build {} {}",
      machine_setting(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuild"),
      environment_variable("PROCESSOR_ARCHITECTURE"));
}

std::string processor_name() {
  return machine_setting(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                         L"ProcessorNameString");
}

// A process that spans several groups of 64 processors has no mask.
int usable_processors() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed != 0
             ? std::popcount(allowed)
             : std::max(static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)), 1);
}

// Sockets have no such limit.
std::size_t allow_open_files(std::size_t wanted) { return wanted; }

// A console that cannot take escape codes counts as none.
std::optional<int> terminal_columns() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(console, &mode) == FALSE ||
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == FALSE ||
      GetConsoleScreenBufferInfo(console, &screen) == FALSE) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::string environment_variable(const char* name) {
  std::wstring value(1 << 15, L'\0');  // the longest that one can be
  value.resize(
      GetEnvironmentVariableW(wide(name).c_str(), value.data(), static_cast<DWORD>(value.size())));
  return narrow(value);
}

bool reuses_only_closed_ports() { return false; }

void write_streams_as_given() {
  static const UINT earlier = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != FALSE) std::atexit([] { SetConsoleOutputCP(earlier); });
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

}  // namespace navkiln
