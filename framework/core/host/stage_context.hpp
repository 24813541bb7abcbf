#pragma once

#include <array>
#include <atomic>
#include <map>
#include <navkiln/context.hpp>
#include <set>
#include <string>
#include <utility>

#include "arena.hpp"

namespace navkiln {

// What stages have told their context.
struct Report {
  std::set<std::string> warnings;
  std::map<std::string, std::int64_t> counters;
  std::map<std::string, double> milliseconds;

  void add(const Report& other);
};

// The host's context for one thread.
class StageContext final : public Context {
 public:
  // Either flag cancels it.
  explicit StageContext(const std::atomic<bool>* cancelled = nullptr,
                        const std::atomic<bool>* also_cancelled = nullptr)
      : cancelled_{cancelled, also_cancelled} {}

  // Starts a tile or a query. All scratch memory is taken back.
  void begin(std::uint64_t seed = 0);

  // Names the stage that figures are filed under from now on. Empty for the host's own.
  void set_stage(std::string_view stage) { stage_ = stage; }

  [[nodiscard]] const Report& report() const { return report_; }

  std::set<std::string> take_warnings() { return std::exchange(report_.warnings, {}); }

  Memory* scratch() override { return &arena_; }
  void warn(std::string_view message) override;
  void stop_if_cancelled() const override;
  [[nodiscard]] std::uint64_t seed() const override { return seed_; }
  void count(std::string_view name, std::int64_t amount) override;
  void add_time(std::string_view name, std::chrono::nanoseconds time) override;
  WorkerOutput run_worker(const WorkerCall& call) override;

 private:
  const std::string& key_of(std::string_view name);

  std::array<const std::atomic<bool>*, 2> cancelled_;
  Arena arena_;
  Report report_;
  std::string_view stage_;
  std::string key_;  // kept, so that a known figure costs no allocation
  std::uint64_t seed_ = 0;
};

}  // namespace navkiln
