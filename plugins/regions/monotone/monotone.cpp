#include <algorithm>
#include <navkiln/stages/region_builder.hpp>

#include "regions/watershed/region_tools.hpp"

namespace navkiln {
namespace {

using RunId = Id<struct RunTag>;

// Linked floors of one area type in one row.
struct Run {
  int first_x = 0;
  int last_x = 0;
  Area area = Area::blocked;
  RunId previous;          // a run of the row before that it is linked to
  int links_previous = 0;  // how many of its links lead there
  int links_back = 0;      // all its links to the row before
  int links_on = 0;        // all its links to the row after
};

struct Runs {
  Table<RunId, Run> runs;
  Table<FloorId, RunId> of_floor;
};

Runs sweep_rows(const RegionsRequest& request, Memory* memory) {
  const OpenField& field = request.field;
  Runs found{Table<RunId, Run>(memory), Table<FloorId, RunId>(field.size(), memory)};
  regions::for_each_core_floor(request, [&](FloorId floor) {
    const auto run_beside = [&](Side side) {
      const FloorId other = field.neighbours[floor][side];
      return field.area[other] == field.area[floor] ? found.of_floor[other] : RunId();
    };
    RunId id = run_beside(low_x);
    if (!id.valid())
      id = found.runs.add({.first_x = field.cell[floor].x, .area = field.area[floor]});
    found.of_floor[floor] = id;
    Run& run = found.runs[id];
    run.last_x = field.cell[floor].x;

    const RunId previous = run_beside(low_z);
    if (!previous.valid()) return;
    if (!run.previous.valid()) run.previous = previous;
    if (run.previous == previous) ++run.links_previous;
    ++run.links_back;
    ++found.runs[previous].links_on;
  });
  return found;
}

// A region goes on where two runs have only each other, and are linked all along where they touch.
bool continues(const Run& run, const Run& previous) {
  const int touching =
      std::min(run.last_x, previous.last_x) - std::max(run.first_x, previous.first_x) + 1;
  return run.links_previous == touching && run.links_back == touching &&
         previous.links_on == touching;
}

Regions stack_runs(const Runs& found, const OpenField& field, Memory* memory) {
  Regions regions(field, memory);
  Table<RunId, RegionId> region_of(memory);
  for (const Run& run : found.runs) {
    const bool goes_on = run.previous.valid() && continues(run, found.runs[run.previous]);
    region_of.add(goes_on ? RegionId(region_of[run.previous]) : regions.area.add(run.area));
  }
  for (const FloorId floor : field.floors()) {
    if (found.of_floor[floor].valid()) regions.of_floor[floor] = region_of[found.of_floor[floor]];
  }
  return regions;
}

// Each region is one run in each of its rows, so it has no hole and cannot lie above itself.
class Monotone final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    Parameter merge_area = regions::merge_area_parameter();
    merge_area.default_value = std::int64_t{0};
    return {.name = "monotone",
            .summary = "Sweeps the rows, and starts new regions wherever the floor forks or joins",
            .citation = "Mononen, Recast, 2009",
            .parameters = {merge_area}};
  }

  explicit Monotone(const Parameters& parameters)
      : merge_area_(static_cast<std::uint32_t>(parameters.integer("merge_area"))) {}

  Regions build(const RegionsRequest& request, Context& context) const override {
    Memory* memory = context.scratch();
    Regions regions = stack_runs(sweep_rows(request, memory), request.field, memory);
    if (merge_area_ > 0) {
      regions::absorb_small_regions(request.field, merge_area_, regions, memory);
      regions::split_overlapping_regions(request, regions, memory);
    }
    return regions;
  }

 private:
  std::uint32_t merge_area_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Monotone)
