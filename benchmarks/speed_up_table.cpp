#include "speed_up_table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report.hpp"

namespace navkiln::bench {

std::string one_decimal(double value) { return fmt::format("{:.1f}", value); }
std::string times(double ratio) { return fmt::format("{:.2f}", ratio); }

SpeedUpTable& SpeedUpTable::row(const std::string& level) {
  rows_.push_back({level});
  return *this;
}

SpeedUpTable& SpeedUpTable::figure(double value) {
  rows_.back().push_back(one_decimal(value));
  return *this;
}

SpeedUpTable& SpeedUpTable::speed_up(double ratio) {
  products_.try_emplace(rows_.back().size(), 1).first->second *= ratio;
  rows_.back().push_back(times(ratio));
  return *this;
}

std::string SpeedUpTable::markdown() const {
  const double root = 1 / static_cast<double>(rows_.size() - 1);
  std::vector<std::vector<std::string>> rows = rows_;
  std::vector<std::string>& means = rows.emplace_back(rows_.front().size());
  means.front() = "Geometric mean";
  for (const auto& [column, product] : products_) means[column] = times(std::pow(product, root));
  return markdown_table(rows);
}

}  // namespace navkiln::bench
