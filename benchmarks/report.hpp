#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bakes.hpp"
#include "queries.hpp"

namespace navkiln::bench {

struct Measurement {
  std::string level;
  double cell = 0;
  std::size_t triangles = 0;
  BakeComparison bakes;
  QueryComparison queries;
};

// The processor's name, and how many threads it runs.
std::string describe_machine();

// Padded, so that it also reads well in a terminal. All but the first column are numbers.
std::string markdown_table(const std::vector<std::vector<std::string>>& rows);

// Markdown tables of bakes, stages and queries.
std::string report(const std::vector<Measurement>& measurements);

}  // namespace navkiln::bench
