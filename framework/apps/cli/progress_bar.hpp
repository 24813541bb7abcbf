#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace navkiln::cli {

// Draws on standard error, if that is a terminal, and wipes its line at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Of a bake's tiles.
  void show(std::size_t done, std::size_t total);

  // Returns whether there is a terminal to show it on. `detail` is cut to fit the line.
  bool show(std::string_view verb, std::size_t done, std::size_t total, std::string detail);

 private:
  bool on_terminal_;
  int shown_percent_ = -1;
};

}  // namespace navkiln::cli
