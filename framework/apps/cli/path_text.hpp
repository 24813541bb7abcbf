#pragma once

#include <navkiln/world.hpp>

#include "answers.hpp"

// The answers of `navkiln path`, for people.
namespace navkiln::cli {

void print_path(const World& world, const Answer& answer);
void print_queries(const World& world, const QueryResults& results);

// Names the queries that fail --require-all, on standard error.
void print_unmet(const QueryResults& results);

}  // namespace navkiln::cli
