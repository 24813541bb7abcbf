#include "progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "system.hpp"

namespace navkiln::cli {
namespace {

constexpr int bar_width = 30;

bool can_redraw_lines() {
  const char* terminal = std::getenv("TERM");
  return terminal_columns() && (terminal == nullptr || std::string(terminal) != "dumb");
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(can_redraw_lines()) {}

ProgressBar::~ProgressBar() {
  if (shown_percent_ >= 0) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::size_t done, std::size_t total) {
  if (total == 0 || static_cast<int>(100 * done / total) == shown_percent_) return;
  show("baking", done, total, fmt::format("tile {} of {}", done, total));
}

bool ProgressBar::show(std::string_view verb, std::size_t done, std::size_t total,
                       std::string detail) {
  if (!on_terminal_) return false;
  shown_percent_ = static_cast<int>(100 * done / total);
  std::replace_if(detail.begin(), detail.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  const std::string filled(shown_percent_ * bar_width / 100, '#');
  const std::string line =
      fmt::format("{} [{:<{}}] {:3}%  {}", verb, filled, bar_width, shown_percent_, detail);
  const int columns = terminal_columns().value_or(80);
  std::fputs(fmt::format("\r{:.{}}\033[K", line, columns - 1).c_str(), stderr);
  return true;
}

}  // namespace navkiln::cli
