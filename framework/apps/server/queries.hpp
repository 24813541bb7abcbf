#pragma once

#include <navkiln/world.hpp>

#include "body.hpp"

// Each query, from the JSON that asks it to the JSON that answers.
namespace navkiln::server {

struct Question {
  const WorldView& world;
  std::uint64_t version;
  Field body;
  const Limits& limits;
};

// Thrown at a sound question whose planner is not ready. Prepare that, and ask again.
class Unprepared : public std::exception {
 public:
  explicit Unprepared(std::string name) : planner(std::move(name)) {}

  std::string planner;
};

Json answer_path(const Question& question);
Json answer_paths(const Question& question);
Json answer_nearest(const Question& question);
Json answer_raycast(const Question& question);
Json answer_move(const Question& question);
Json answer_random(const Question& question);

// Whether it has none of the options that can make a query slow, such as another planner.
bool is_plain(const Field& body);

// Null if the search turns out to be a long one.
Json answer_short_path(const Question& question);

}  // namespace navkiln::server
