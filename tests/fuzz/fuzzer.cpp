// libFuzzer's hooks. `navkiln_fuzz` names the targets, and
// `navkiln_fuzz TARGET FOLDER|FILE [OPTION...]` grows a folder of inputs, or replays one.
#include <array>
#include <cstring>
#include <fstream>
#include <iostream>
#include <navkiln/navkiln.hpp>
#include <random>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace navkiln::fuzz {
namespace {

Target chosen;

void plant_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int number = 0;
  for (const std::string& seed : chosen.seeds()) {
    std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
  }
}

// Changing single bytes seldom makes these.
constexpr std::array hard_numbers{
    "0",     "-1",    "0.5",  "1e-7",       "1e-15",        "1e-160",   "5e-324",
    "255",   "65536", "1e7",  "2147483647", "4294967296",   "9e11",     "-9e11",
    "1e15",  "-1e15", "1e30", "1e160",      "1.7e308",      "-1.7e308", "18446744073709551615",
    "1e999", "nan",   "inf",  "4.0000001",  "7.99999999999"};

std::string some_number(std::minstd_rand& random) {
  if (random() % 3 == 0) return std::to_string(random() % 13);
  return hard_numbers[random() % hard_numbers.size()];
}

void change_written_number(std::string& text, std::minstd_rand& random) {
  constexpr const char* letters = "0123456789.-e";
  const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
  if (digit == std::string::npos) return;
  const std::size_t start = text.find_last_not_of(letters, digit) + 1;
  text.replace(start, text.find_first_not_of(letters, digit) - start, some_number(random));
}

template <class Number>
void change_stored_number(std::string& bytes, std::minstd_rand& random) {
  if (bytes.size() < sizeof(Number)) return;
  const auto number = static_cast<Number>(std::strtod(some_number(random).c_str(), nullptr));
  const std::size_t place = random() % (bytes.size() / sizeof(Number)) * sizeof(Number);
  std::memcpy(&bytes[place], &number, sizeof(Number));
}

void change_number(std::string& input, std::minstd_rand& random) {
  if (!chosen.is_binary) {
    change_written_number(input, random);
  } else if (random() % 2 == 0) {
    change_stored_number<double>(input, random);
  } else {
    change_stored_number<float>(input, random);
  }
}

void start(int& count, char**& words) try {
  if (count < 3) {
    for (const Target& target : all_targets()) std::cout << target.name << '\n';
    std::exit(0);
  }
  chosen = target_named(words[1]);
  (void)list_plugins();  // coverage is counted only in what is loaded by now
  if (!std::filesystem::is_regular_file(words[2])) plant_seeds(words[2]);
  words[1] = words[0];
  ++words;
  --count;
} catch (const Error& error) {
  std::cerr << "error: " << error.what() << '\n';
  std::exit(2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" NAVKILN_EXPORT int LLVMFuzzerInitialize(int* count, char*** words) {
  start(*count, *words);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  refusal_of(chosen, std::string(data, data + size));
  return 0;
}

extern "C" NAVKILN_EXPORT std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                                              std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  std::string input(data, data + size);
  change_number(input, random);
  return input.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace navkiln::fuzz
