#pragma once

#include <cstddef>
#include <cstdint>

// Memory as the system counts it, in bytes. A figure that it does not give is 0.
namespace navkiln {

std::uint64_t installed_memory();

// Of this process.
std::uint64_t resident_memory();
std::uint64_t heap_in_use();

// The most that a process has had resident. 0 stands for this one.
std::uint64_t peak_memory(int process = 0);

// What `ulimit -v` allows this process, or `UINT64_MAX`.
std::uint64_t address_space_limit();

// Makes threads share that many heaps. Call it before any thread starts.
void limit_heaps(int count);

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

// `size` is a multiple of `huge_page`. For `std::free`, and null on failure.
void* allocate_huge_pages(std::size_t size);

constexpr double in_megabytes(std::uint64_t bytes) {
  return static_cast<double>(bytes) / (1 << 20);
}

}  // namespace navkiln
