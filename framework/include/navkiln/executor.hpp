#pragma once

#include <functional>
#include <memory>
#include <navkiln/export.hpp>
#include <navkiln/layout_check.hpp>

namespace navkiln {

// Runs all of the library's parallel work: the tiles of a bake, the queries of `find_paths` and a
// crowd's steps. A game can give its own job system. Several threads may call it at once.
class Executor {
 public:
  virtual ~Executor() = default;

  // How many jobs can run at once. It is what "every core" means.
  [[nodiscard]] virtual int concurrency() const = 0;

  // Calls `job(0)` to `job(count - 1)`, and returns when all have returned. The jobs share the work
  // among themselves, never wait for each other to start and never throw, so they may run on any
  // threads, or one after another.
  virtual void run(int count, const std::function<void(int)>& job) = 0;
};

// For the whole process. Work that has begun stays with its executor. Null gives the default again:
// oneTBB, or plain threads in a build without it.
NAVKILN_EXPORT void set_executor(std::shared_ptr<Executor> executor);

}  // namespace navkiln
