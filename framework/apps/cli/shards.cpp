#include "shards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <navkiln/error.hpp>

#include "files.hpp"
#include "text.hpp"
#include "wildcards.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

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

std::optional<Shard> shard_from_launcher() {
  if (const auto shard = shard_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")) return shard;
  // Inside a Slurm job, MPICH starts one task on each node, so its own rank comes first.
  if (const auto shard = shard_in("PMI_RANK", "PMI_SIZE")) return shard;
  if (const auto shard = shard_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")) return shard;
  // A batch script has a rank and a count of tasks too, though it runs alone.
  const bool is_batch_script =
      std::getenv("SLURM_JOB_ID") != nullptr && std::getenv("SLURM_STEP_ID") == nullptr;
  return is_batch_script ? std::nullopt : shard_in("SLURM_PROCID", "SLURM_NTASKS");
}

// Launchers count from 0 and people from 1, so K = N is taken for 0.
Shard parse_shard(const std::string& text) {
  constexpr int most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw Error(fmt::format("--shard: \"{}\" is not K/N", text),
                "the second of eight shares is --shard 2/8");
  }
  const int count = parse_count("the N of --shard", text.substr(slash + 1), 1, most_shards);
  return {parse_count("the K of --shard", text.substr(0, slash), 0, count) % count, count};
}

}  // namespace

Shard shard_of(const Arguments& arguments) {
  return arguments.shard ? parse_shard(*arguments.shard) : shard_from_launcher().value_or(Shard());
}

fs::path part_in(const fs::path& folder, Shard shard) {
  return folder / fmt::format("part-{}-of-{}.navkiln", shard.index, shard.count);
}

std::vector<fs::path> list_parts(const std::vector<std::string>& files_or_folders) {
  std::vector<fs::path> parts;
  for (const std::string& name : files_or_folders) {
    if (!fs::is_directory(status_of(name))) {
      parts.emplace_back(name);
      continue;
    }
    std::vector<fs::path> found = expand_wildcard(name, "part-*-of-*.navkiln");
    if (found.empty()) {
      throw Error(name + ": there is no part in this folder",
                  "name the parts' files, or the folder that `navkiln bake -o` was given");
    }
    std::ranges::sort(found);
    parts.insert(parts.end(), found.begin(), found.end());
  }
  return parts;
}

}  // namespace navkiln::cli
