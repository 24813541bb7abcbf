#include "stage_context.hpp"

#include <navkiln/error.hpp>

namespace navkiln {

void Report::add(const Report& other) {
  warnings.insert(other.warnings.begin(), other.warnings.end());
  for (const auto& [name, amount] : other.counters) counters[name] += amount;
  for (const auto& [name, time] : other.milliseconds) milliseconds[name] += time;
}

void StageContext::begin(std::uint64_t seed) {
  arena_.reset();
  stage_ = {};
  seed_ = seed;
}

void StageContext::warn(std::string_view message) { report_.warnings.emplace(message); }

void StageContext::stop_if_cancelled() const {
  if (cancelled_ != nullptr && *cancelled_) throw Cancelled();
}

void StageContext::count(std::string_view name, std::int64_t amount) {
  report_.counters[key_of(name)] += amount;
}

void StageContext::add_time(std::string_view name, std::chrono::nanoseconds time) {
  report_.milliseconds[key_of(name)] += std::chrono::duration<double, std::milli>(time).count();
}

const std::string& StageContext::key_of(std::string_view name) {
  key_ = stage_;
  if (!stage_.empty() && !name.empty()) key_ += '.';
  return key_ += name;
}

}  // namespace navkiln
