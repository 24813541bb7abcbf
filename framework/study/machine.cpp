#include "machine.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <navkiln/error.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/version.hpp>
#include <thread>
#include "study_api.hpp"

namespace navkiln {
namespace {

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

std::string processor_name() {
  const std::string model = study::system_field("/proc/cpuinfo", "model name");
  return model.empty() ? system_names().machine : model;
}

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

std::string host_name() { return system_names().nodename; }

std::string machine_name() { return fmt::format("{} ({})", host_name(), processor_name()); }

Texts describe_setting() {
  const utsname names = system_names();
  return {
      {"navkiln", library_version()},
      {"compiler", fmt::format("{}, {}", NAVKILN_COMPILER, toolchain_fingerprint)},
      {"system", fmt::format("{} {} {}", names.sysname, names.release, names.machine)},
      {"processor",
       fmt::format("{}, {} threads", processor_name(), std::thread::hardware_concurrency())},
      {"memory", fmt::format("{:.1f} GB", system_megabytes("/proc/meminfo", "MemTotal") / 1024)}};
}

std::filesystem::path own_binary() { return std::filesystem::canonical("/proc/self/exe"); }

std::string system_field(const std::filesystem::path& file, std::string_view name) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(name)) continue;
    return line.substr(std::min(line.find_first_not_of(": \t", name.size()), line.size()));
  }
  return {};
}

double system_megabytes(const std::filesystem::path& file, std::string_view name) {
  return std::strtod(system_field(file, name).c_str(), nullptr) / 1024;
}

}  // namespace study
}  // namespace navkiln
