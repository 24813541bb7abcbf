#pragma once

#include <array>

#include "process.hpp"

// What the platform's kinds of process share.
namespace navkiln {

inline constexpr int no_stream = -1;

// Gives the process's number. It has `streams` as its standard input, output and error, and no
// other file. `flags` are those of `posix_spawn`.
int spawn(Command command, const std::array<int, 3>& streams, short flags = 0);

// It is left unreaped, so that its number cannot pass to another process yet.
bool has_ended(int child);

// Waits for its end, and gives its status as `waitpid` does.
int reap(int child);

}  // namespace navkiln
