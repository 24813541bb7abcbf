#pragma once

#include <map>
#include <string>
#include <vector>

namespace navkiln::bench {

// A row for each level, filled from the left, and a last one for the speed-ups' geometric means.
class SpeedUpTable {
 public:
  explicit SpeedUpTable(std::vector<std::string> headings) : rows_{std::move(headings)} {}

  SpeedUpTable& row(const std::string& level);
  SpeedUpTable& figure(double value);
  SpeedUpTable& speed_up(double ratio);

  [[nodiscard]] std::string markdown() const;

 private:
  std::vector<std::vector<std::string>> rows_;
  std::map<std::size_t, double> products_;  // by column
};

std::string one_decimal(double value);
std::string times(double ratio);

}  // namespace navkiln::bench
