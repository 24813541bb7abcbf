#pragma once

#include <string>
#include <vector>

#include "table.hpp"

namespace navkiln::report {

struct Finding {
  std::string topic;  // such as "Bake time"
  std::string text;
  bool is_warning = false;
};

// What the study shows, in sentences: who wins, by how much and why, and then what went wrong.
std::vector<Finding> findings_of(const StudyResults& results);

}  // namespace navkiln::report
