#include "stage_context.hpp"

#include <navkiln/error.hpp>
#include <system_error>

#include "plugin_library.hpp"
#include "process.hpp"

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
  for (const std::atomic<bool>* flag : cancelled_) {
    if (flag != nullptr && *flag) throw Cancelled();
  }
}

void StageContext::count(std::string_view name, std::int64_t amount) {
  report_.counters[key_of(name)] += amount;
}

void StageContext::add_time(std::string_view name, std::chrono::nanoseconds time) {
  report_.milliseconds[key_of(name)] += std::chrono::duration<double, std::milli>(time).count();
}

WorkerOutput StageContext::run_worker(const WorkerCall& call) {
  WorkerCall located = call;
  located.program = (built_in_plugin_dir().parent_path() / "workers" / call.program).string();
  try {
    return run_worker_program(located, *this);
  } catch (const std::system_error& failure) {
    throw PluginError(
        located.program + ": cannot start the worker: " + failure.code().message(),
        "copy it with the plugins, keep it executable, and check the limits on processes");
  }
}

const std::string& StageContext::key_of(std::string_view name) {
  key_ = stage_;
  if (!stage_.empty() && !name.empty()) key_ += '.';
  return key_ += name;
}

}  // namespace navkiln
