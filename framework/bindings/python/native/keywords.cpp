#include "keywords.hpp"

#include <fmt/core.h>

namespace navkiln::python {

void Keywords::finish() const {
  for (const auto& [key, value] : given_) {
    const auto name = key.cast<std::string>();
    if (contains(known_, name)) continue;
    throw py::type_error(fmt::format("there is no option \"{}\" here\n{}the options are {}", name,
                                     did_you_mean(name, known_), join(known_)));
  }
}

// A text is one tag, and not its letters.
void Keywords::read(py::handle value, Tags& tags) {
  if (py::isinstance<py::str>(value)) {
    tags = {value.cast<std::string>()};
    return;
  }
  tags.clear();
  for (const py::handle tag : value) tags.insert(tag.cast<std::string>());
}

void Keywords::read(py::handle value, std::optional<Snap>& snap) {
  const auto [across, height] = value.cast<std::pair<double, double>>();
  snap = Snap{across, height};
}

void Keywords::refuse_value(const char* name) const {
  throw py::type_error(
      fmt::format("the option {} cannot be {}", name, py::repr(given_[name]).cast<std::string>()));
}

QueryOptions query_options(const py::dict& given) {
  QueryOptions options;
  Keywords(given).take_snap_and_bans(options).finish();
  return options;
}

PathOptions path_options(const py::dict& given) {
  PathOptions options;
  if (given.empty()) return options;
  Keywords(given)
      .take_snap_and_bans(options)
      .take("planner", options.planner)
      .take("budget", options.budget)
      .take("partial", options.partial)
      .take("follow_ground", options.follow_ground)
      .take("polygons", options.polygons)
      .take("trace", options.trace)
      .finish();
  return options;
}

NearestOptions nearest_options(const py::dict& given) {
  NearestOptions options;
  std::int32_t island = -1;
  Keywords(given)
      .take_snap_and_bans(options)
      .take("island", island)
      .take("downward", options.downward)
      .finish();
  if (island >= 0) options.island = IslandId(island);
  return options;
}

}  // namespace navkiln::python
