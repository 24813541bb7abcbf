#include "machine.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <navkiln/error.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/version.hpp>
#include <thread>

#include "study.hpp"
#include "system.hpp"
#include "system_memory.hpp"

namespace navkiln {
namespace {

std::optional<Shard> shard_in(const char* rank_variable, const char* size_variable) {
  const char* rank = std::getenv(rank_variable);
  const char* size = std::getenv(size_variable);
  if (rank == nullptr || size == nullptr) return std::nullopt;
  const Shard shard{static_cast<int>(std::strtol(rank, nullptr, 10)),
                    static_cast<int>(std::strtol(size, nullptr, 10))};
  if (shard.index >= 0 && shard.index < shard.count) return shard;
  throw Error(fmt::format("{}={} is no share of {}={}", rank_variable, rank, size_variable, size),
              "unset them, or choose the share with --shard K/N");
}

}  // namespace

std::optional<Shard> shard_from_launcher() {
  if (const auto shard = shard_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")) return shard;
  if (const auto shard = shard_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")) return shard;
  // A batch script has a rank and a count of tasks too, though it runs alone.
  const bool is_batch_script =
      std::getenv("SLURM_JOB_ID") != nullptr && std::getenv("SLURM_STEP_ID") == nullptr;
  return is_batch_script ? std::nullopt : shard_in("SLURM_PROCID", "SLURM_NTASKS");
}

namespace study {

std::string machine_name() { return fmt::format("{} ({})", host_name(), processor_name()); }

Texts describe_setting() {
  return {{"navkiln", library_version()},
          {"compiler", fmt::format("{}, {}", NAVKILN_COMPILER, toolchain_fingerprint)},
          {"system", system_name()},
          {"processor",
           fmt::format("{}, {} threads", processor_name(), std::thread::hardware_concurrency())},
          {"memory", fmt::format("{:.1f} GB", in_megabytes(installed_memory()) / 1024)}};
}

}  // namespace study
}  // namespace navkiln
