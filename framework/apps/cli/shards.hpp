#pragma once

#include <filesystem>
#include <navkiln/shard.hpp>
#include <string>
#include <vector>

#include "arguments.hpp"

namespace navkiln::cli {

// That of --shard, or else the one that `mpirun` or `srun` means this process to take.
Shard shard_of(const Arguments& arguments);

// A shard's file in the folder that all of them write to.
std::filesystem::path part_in(const std::filesystem::path& folder, Shard shard);

// A folder stands for the parts in it.
std::vector<std::filesystem::path> list_parts(const std::vector<std::string>& files_or_folders);

}  // namespace navkiln::cli
