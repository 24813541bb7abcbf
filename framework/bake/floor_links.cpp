#include "floor_links.hpp"

#include <bit>
#include <cstring>
#include <navkiln/kit/lanes.hpp>

namespace navkiln {
namespace {

using Four = kit::IntLanes;
using FourCells = kit::ShortLanes;

template <class Lanes>
Lanes load(const void* values) {
  Lanes lanes;
  std::memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

// Floors are in the order of their columns and then of their heights, so one pass through two
// copies of the list pairs them up.
template <Side Towards>
class Linker {
 public:
  Linker(const GridAgent& agent, const RampRises& rises, OpenField& field)
      : climb_(agent.climb),
        headroom_(agent.height),
        rises_(rises),
        cell_(field.cell.data()),
        height_(field.height.data()),
        ceiling_(field.ceiling.data()),
        neighbours_(field.neighbours.data()),
        end_(field.size()) {}

  std::int32_t link_all() {
    while (b_ < end_) {
      if (b_ + 4 <= end_ && link_four()) continue;
      for (int i = 0; i < 4 && b_ < end_; ++i) link_one();
    }
    return steepest_[0] | steepest_[1] | steepest_[2] | steepest_[3];
  }

 private:
  static constexpr Cell step = Towards == high_x ? Cell{1, 0} : Cell{0, 1};

  // Low ceilings are for the filters to judge. A link only asks that the way across be no tighter
  // than the agent, or than the tighter of the two floors.
  [[nodiscard]] bool can_step(std::int32_t rise) const {
    if (rise > climb_ &&
        (rises_.empty() || rise > std::max(rises_[FloorId(a_)], rises_[FloorId(b_)])))
      return false;
    const std::int32_t opening =
        std::min(ceiling_[a_], ceiling_[b_]) - std::max(height_[a_], height_[b_]);
    return opening >= headroom_ || opening >= ceiling_[a_] - height_[a_] ||
           opening >= ceiling_[b_] - height_[b_];
  }

  void link() {
    neighbours_[a_][Towards] = FloorId(b_);
    neighbours_[b_][opposite_side(Towards)] = FloorId(a_);
    ++a_;
    ++b_;
  }

  // Links the two floors, or else passes over the earlier one.
  void link_one() {
    const std::uint32_t wanted = code_of(cell_[a_]) + code_of(step);
    const std::int32_t rise = std::abs(height_[a_] - height_[b_]);
    const bool adjoin = wanted == code_of(cell_[b_]);
    if (adjoin && can_step(rise)) {
      steepest_ |= rise;
      link();
    } else if (adjoin ? height_[a_] < height_[b_] : wanted < code_of(cell_[b_])) {
      ++a_;
    } else {
      ++b_;
    }
  }

  // The usual case in vector lanes: four pairs in a row, all within climb and with headroom.
  bool link_four() {
    constexpr FourCells steps{step.x, step.z, step.x, step.z, step.x, step.z, step.x, step.z};
    const auto apart = load<FourCells>(cell_ + a_) + steps != load<FourCells>(cell_ + b_);
    const auto here = load<Four>(height_ + a_);
    const auto there = load<Four>(height_ + b_);
    const Four higher = kit::most(here, there);
    const Four rise = higher + higher - here - there;
    const Four head = higher + headroom_;
    const Four faults = std::bit_cast<Four>(apart) | (rise > climb_) |
                        (head > load<Four>(ceiling_ + a_)) | (head > load<Four>(ceiling_ + b_));
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(faults);
    if ((low | high) != 0) return false;
    steepest_ |= rise;
    for (int i = 0; i < 4; ++i) link();
    return true;
  }

  std::int32_t climb_;
  std::int32_t headroom_;
  const RampRises& rises_;
  const Cell* cell_;
  const std::int32_t* height_;
  const std::int32_t* ceiling_;
  std::array<FloorId, 4>* neighbours_;
  std::size_t end_;
  std::size_t a_ = 1;  // a floor, and the one that may lie beside it, which is never earlier
  std::size_t b_ = 1;
  Four steepest_{};  // the bits of all rises
};

}  // namespace

std::int32_t link_floors(Side side, const GridAgent& agent, const RampRises& rises,
                         OpenField& field) {
  return side == high_x ? Linker<high_x>(agent, rises, field).link_all()
                        : Linker<high_z>(agent, rises, field).link_all();
}

}  // namespace navkiln
