#pragma once

#include <chrono>
#include <cstdint>
#include <navkiln/id.hpp>
#include <string>
#include <string_view>

namespace navkiln {

// Work for a program of its own, such as with a library that a damaged file can crash.
struct WorkerCall {
  std::string program;        // its full path, or its name in navkiln's folder of workers
  std::string_view input;     // its standard input
  std::uint64_t seconds = 0;  // of processor time, after which it is ended
  std::uint64_t bytes = 0;    // the most memory that it gets
};

struct WorkerOutput {
  std::string bytes;             // its standard output, which a crash cuts short
  bool had_less_memory = false;  // than `WorkerCall::bytes`, since the host itself may use no more
};

// The host's services for one call of a stage. It belongs to the calling thread.
class Context {
 public:
  virtual ~Context() = default;

  // Memory that lasts until the tile or query is done, and is then used again. Results may live in
  // it.
  virtual Memory* scratch() = 0;

  // Tells the user. Equal warnings are shown once.
  virtual void warn(std::string_view message) = 0;

  // Throws `Cancelled` if the caller has given up. The host asks between stages anyway.
  virtual void stop_if_cancelled() const = 0;

  // For random choices. It depends on the config's `seed` and the tile, never on the thread.
  [[nodiscard]] virtual std::uint64_t seed() const = 0;

  // Named figures, summed over all calls and reported as "STAGE.NAME".
  virtual void count(std::string_view name, std::int64_t amount) = 0;
  virtual void add_time(std::string_view name, std::chrono::nanoseconds time) = 0;

  // Waits for the program. Throws `Error` if it cannot be started, and `Cancelled`.
  virtual WorkerOutput run_worker(const WorkerCall& call) = 0;
};

// Adds the time until the end of its scope to a named timer. The name must outlive it.
class ScopedTimer {
 public:
  ScopedTimer(Context& context, std::string_view name) : context_(context), name_(name) {}
  ScopedTimer(const ScopedTimer&) = delete;
  ScopedTimer& operator=(const ScopedTimer&) = delete;
  ~ScopedTimer() { context_.add_time(name_, std::chrono::steady_clock::now() - start_); }

 private:
  Context& context_;
  std::string_view name_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace navkiln
