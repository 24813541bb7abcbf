#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

// Counts, in Prometheus's text format.
namespace navkiln::server {

// The replies of one route.
class RouteMetrics {
 public:
  RouteMetrics(std::string_view method, std::string_view route);

  void count(int status, double seconds);
  void write_counts(std::string& text) const;
  void write_times(std::string& text) const;

 private:
  static constexpr std::array bounds{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                     0.025,  0.05,    0.1,    0.25,  1.0,    10.0};
  std::string labels_;
  mutable std::mutex mutex_;
  std::map<int, std::uint64_t> by_status_;
  std::array<std::uint64_t, bounds.size() + 1> by_time_{};
  double seconds_ = 0;
};

// The two comment lines with which a metric starts.
std::string metric_heading(std::string_view name, std::string_view type, std::string_view help);

// Such as `map="town"`, whatever the value holds.
std::string metric_label(std::string_view name, std::string_view value);

// Empty where the system does not tell.
std::string memory_metric();

}  // namespace navkiln::server
