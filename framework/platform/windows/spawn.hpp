#pragma once

#include "process.hpp"
#include "win32.hpp"

// What the platform's kinds of process share.
namespace navkiln {

// A file that only its handles reach, and that ends with them.
Descriptor nameless_file();

void rewind(const Descriptor& file);

// A job ends all its processes when its handle is closed, however this process ends. A limit of 0
// is none.
Handle new_job(std::uint64_t seconds = 0, std::uint64_t bytes = 0);

struct Spawning {
  Command command;
  const Descriptor* input = nullptr;  // it gets no file but these
  const Descriptor* output = nullptr;
  const Descriptor* errors = nullptr;
  HANDLE job = nullptr;
  DWORD_PTR processors = 0;  // as bits; 0 is all
};

Handle spawn(const Spawning& spawning);

}  // namespace navkiln
