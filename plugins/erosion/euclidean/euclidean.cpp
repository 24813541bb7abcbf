// An exact Euclidean distance transform, cut off at the radius. It is separable, like Saito and
// Toriwaki's, but both sweeps follow links, so that storeys do not erode each other.

#include <navkiln/stages/erosion.hpp>
#include <utility>

namespace navkiln {
namespace {

// For each floor, in how many rows a missing cell is still too near, counting the floor's own.
using TooNear = Table<FloorId, std::int32_t>;

// A missing cell that is `dx` columns away is too near in this many rows, counting its own.
// A gap is `inset` less than the distance between centres. The last entry is 0.
Array<std::int32_t> rows_too_near(double radius, double inset, Memory* memory) {
  const auto gap = [&](int cells) { return std::max(cells - inset, 0.0); };
  Array<std::int32_t> rows(memory);
  for (int dx = 0; rows.empty() || rows.back() > 0; ++dx) {
    int dz = 0;
    while (gap(dx) * gap(dx) + gap(dz) * gap(dz) < radius * radius) ++dz;
    rows.push_back(dz);
  }
  return rows;
}

// Starts from each missing cell, so the inside of a floor costs little.
TooNear spread_along_x(const OpenField& field, const Array<std::int32_t>& rows, Memory* memory) {
  TooNear values(field.size(), 0, memory);
  const auto spread = [&](FloorId floor, Side side) {
    for (std::size_t dx = 1; dx + 1 < rows.size() && floor != no_floor; ++dx) {
      values[floor] = std::max(values[floor], rows[dx]);
      floor = field.neighbours[floor][side];
    }
  };
  for (const FloorId floor : field.floors()) {
    if (!field.lacks_a_link(floor)) continue;
    const auto& beside = field.neighbours[floor];
    if (beside[low_z] == no_floor || beside[high_z] == no_floor)
      values[floor] = std::max(values[floor], rows[0] - 1);
    if (beside[low_x] == no_floor) spread(floor, high_x);
    if (beside[high_x] == no_floor) spread(floor, low_x);
  }
  return values;
}

// Calls `visit` for the floors whose value is above 0 by then, up or down their numbers. It
// passes over the inside of a floor four at a time.
template <int Direction, class Visit>
void for_each_near(const TooNear& values, Visit visit) {
  const auto count = static_cast<std::ptrdiff_t>(values.size());
  const std::int32_t* const value = values.data();
  std::ptrdiff_t floor = Direction > 0 ? 1 : count - 1;
  for (std::ptrdiff_t left = count - 1; left > 0; left -= 4) {
    const std::int32_t* const four =
        value + (Direction > 0 ? floor : floor - std::min<std::ptrdiff_t>(floor, 3));
    if (left < 4 || (four[0] | four[1] | four[2] | four[3]) != 0) {
      for (std::ptrdiff_t i = 0; i < std::min<std::ptrdiff_t>(left, 4); ++i) {
        if (value[floor + i * Direction] > 0) visit(FloorId(floor + i * Direction));
      }
    }
    floor += std::ptrdiff_t{4} * Direction;
  }
}

void spread_along_z(const OpenField& field, TooNear& values, Array<FloorId>& too_near) {
  const auto pass_on = [&](FloorId floor, Side side) {
    std::int32_t& next = values[field.neighbours[floor][side]];
    next = std::max(next, values[floor] - 1);
  };
  for_each_near<-1>(values, [&](FloorId floor) { pass_on(floor, low_z); });
  for_each_near<1>(values, [&](FloorId floor) {
    pass_on(floor, high_z);
    too_near.push_back(floor);
  });
}

// Like `OpenField::block`, but it need not cut the links between two floors that both go.
void block_all(const Array<FloorId>& too_near, const TooNear& values, OpenField& field) {
  for (const FloorId floor : too_near) {
    const auto beside =
        std::exchange(field.neighbours[floor], {no_floor, no_floor, no_floor, no_floor});
    const auto cut = [&](Side side) {
      if (values[beside[side]] <= 0) field.neighbours[beside[side]][opposite_side(side)] = no_floor;
    };
    cut(low_x);
    cut(high_z);
    cut(high_x);
    cut(low_z);
    field.area[floor] = Area::blocked;
  }
}

class Euclidean final : public Erosion {
 public:
  static PluginInfo describe() {
    return {
        .name = "euclidean",
        .summary = "Erodes by the true distance, so that walls at any angle get the same margin",
        .citation =
            "Saito and Toriwaki, New Algorithms for Euclidean Distance Transformation, 1994",
        .parameters = {{.name = "measure",
                        .default_value = std::string("centre"),
                        .choices = {"centre", "whole-cell"},
                        .help = "What of a cell must be the radius away from all missing cells"}}};
  }

  explicit Euclidean(const Parameters& parameters)
      : inset_(parameters.text("measure") == "centre" ? 0.5 : 1) {}

  void erode(const ErodeRequest& request, OpenField& field, Context& context) const override {
    if (request.agent.radius == 0) return;
    const auto rows = rows_too_near(request.agent.radius, inset_, context.scratch());
    TooNear values = spread_along_x(field, rows, context.scratch());
    Array<FloorId> too_near(context.scratch());
    too_near.reserve(field.size() / 2);
    spread_along_z(field, values, too_near);
    block_all(too_near, values, field);
  }

 private:
  double inset_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Euclidean)
