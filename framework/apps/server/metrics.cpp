#include "metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "system_memory.hpp"

namespace navkiln::server {

RouteMetrics::RouteMetrics(std::string_view method, std::string_view route)
    : labels_(metric_label("method", method) + "," + metric_label("route", route)) {}

void RouteMetrics::count(int status, double seconds) {
  const auto bucket = std::lower_bound(bounds.begin(), bounds.end(), seconds) - bounds.begin();
  const std::lock_guard lock(mutex_);
  ++by_status_[status];
  ++by_time_[bucket];
  seconds_ += seconds;
}

void RouteMetrics::write_counts(std::string& text) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [status, count] : by_status_) {
    text += fmt::format("navkiln_requests_total{{{},status=\"{}\"}} {}\n", labels_, status, count);
  }
}

void RouteMetrics::write_times(std::string& text) const {
  const std::lock_guard lock(mutex_);
  if (by_status_.empty()) return;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < by_time_.size(); ++i) {
    count += by_time_[i];
    text += fmt::format("navkiln_request_seconds_bucket{{{},le=\"{}\"}} {}\n", labels_,
                        i < bounds.size() ? fmt::format("{}", bounds[i]) : "+Inf", count);
  }
  text += fmt::format("navkiln_request_seconds_sum{{{}}} {}\n", labels_, seconds_);
  text += fmt::format("navkiln_request_seconds_count{{{}}} {}\n", labels_, count);
}

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string metric_label(std::string_view name, std::string_view value) {
  std::string label = fmt::format("{}=\"", name);
  for (const char letter : value) {
    if (letter == '"' || letter == '\\' || letter == '\n') label += '\\';
    label += letter == '\n' ? 'n' : letter;
  }
  return label + '"';
}

std::string memory_metric() {
  return metric_heading("process_resident_memory_bytes", "gauge", "Memory in use.") +
         fmt::format("process_resident_memory_bytes {}\n", resident_memory());
}

}  // namespace navkiln::server
