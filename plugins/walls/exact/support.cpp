#include "support.hpp"

namespace navkiln::walls {
namespace {

constexpr double touching = 1.0 / 128;  // cells

}  // namespace

SupportFinder::SupportFinder(Ground& ground, const Body& body, Memory* memory)
    : ground_(ground),
      body_(body),
      lower_(memory),
      supported_(memory),
      maybe_(memory),
      others_(memory),
      drops_(memory) {}

// Most edges have level ground beyond them, so that is sought first.
std::span<const Stretch> SupportFinder::find_drops(const StepOff& step, Stretch wanted) {
  const EdgeFrame frame(step);
  supported_.clear();
  if (add_level_ground(frame, wanted)) return {};
  find_gaps(wanted);
  if (drops_.empty()) return {};

  list_lower_faces(frame, {drops_.front().first, drops_.back().last});
  if (lower_.empty()) return drops_;
  add_steps_down();
  add_ground_past_bevels();
  find_gaps(wanted);
  return drops_;
}

// Ground within a step up may lie past a crack. What is higher counts only if it hides the edge.
// Returns true as soon as one face does for all that is wanted.
bool SupportFinder::add_level_ground(const EdgeFrame& frame, Stretch wanted) {
  const double crack = body_.crack();
  const Stretch heights{-body_.flush - crack * body_.gradient, body_.height};
  for (const std::uint32_t face : frame.faces_in({wanted.first - crack, wanted.last + crack},
                                                 {touching, crack}, heights, ground_)) {
    const Beyond beyond = frame(ground_.faces()[face], body_);
    beyond.add_part({touching, crack}, {beyond.is_ground ? -body_.flush : body_.flush, body_.climb},
                    supported_);
    beyond.add_part({touching, 2 * touching}, {body_.climb, body_.height - 1}, supported_);
    if (!supported_.empty() && supported_.back().first <= wanted.first + touching &&
        supported_.back().last >= wanted.last - touching) {
      return true;
    }
  }
  return false;
}

void SupportFinder::list_lower_faces(const EdgeFrame& frame, Stretch wanted) {
  const double crack = body_.crack();
  const Stretch heights{-2 * body_.climb - crack * body_.gradient, body_.climb};
  lower_.clear();
  for (const std::uint32_t face : frame.faces_in({wanted.first - crack, wanted.last + crack},
                                                 {touching, body_.radius}, heights, ground_)) {
    lower_.push_back(frame(ground_.faces()[face], body_));
  }
}

// A narrow ledge will do if no second step follows. Beyond it is then a wall, or its own brink.
void SupportFinder::add_steps_down() {
  const Stretch step_down{-body_.climb, -body_.flush};
  maybe_.clear();
  others_.clear();
  for (const Beyond& face : lower_) {
    if (face.is_ground) face.add_part({touching, body_.crack()}, step_down, maybe_);
  }
  if (maybe_.empty()) return;
  for (const Beyond& face : lower_) {
    if (face.is_ground)
      face.add_part({touching, body_.crack()}, {-2 * body_.climb, -body_.climb}, others_);
  }
  if (!others_.empty()) {
    for (const Beyond& face : lower_) {
      if (face.is_ground)
        face.add_part({body_.least_tread(), body_.crack()}, step_down, supported_);
    }
  }
  std::ranges::sort(others_, {}, &Stretch::first);
  for (Stretch ledge : maybe_) {
    for (const Stretch deep : others_) {
      if (deep.first >= ledge.last) break;
      if (deep.first > ledge.first) supported_.push_back({ledge.first, deep.first});
      ledge.first = std::max(ledge.first, deep.last);
    }
    if (ledge.first < ledge.last) supported_.push_back(ledge);
  }
}

// A steep face may lead down to ground that is farther off than a crack is wide.
void SupportFinder::add_ground_past_bevels() {
  const Stretch past_crack{body_.crack(), body_.radius};
  const Stretch within_climb{-body_.climb, body_.climb};
  maybe_.clear();
  others_.clear();
  for (const Beyond& face : lower_) {
    if (!face.is_ground) face.add_part(past_crack, within_climb, maybe_);
  }
  if (maybe_.empty()) return;
  for (const Beyond& face : lower_) {
    if (face.is_tread || (face.is_ground && face.bounds.low.y >= -body_.climb))
      face.add_part(past_crack, within_climb, others_);
  }
  for (const Stretch bevel : maybe_) {
    for (const Stretch ground : others_) {
      const Stretch both{std::max(bevel.first, ground.first), std::min(bevel.last, ground.last)};
      if (both.first < both.last) supported_.push_back(both);
    }
  }
}

// A gap is a crack only if there is ground on both sides of it.
void SupportFinder::find_gaps(Stretch wanted) {
  const double crack = body_.crack();
  std::ranges::sort(supported_, {}, &Stretch::first);
  drops_.clear();
  double reached = -infinity;
  const auto end_gap_at = [&](double place) {
    const Stretch drop{std::max(reached, wanted.first), std::min(place, wanted.last)};
    if (place - reached > crack && drop.last - drop.first > touching) drops_.push_back(drop);
  };
  for (const Stretch ground : supported_) {
    end_gap_at(ground.first);
    reached = std::max(reached, ground.last);
  }
  end_gap_at(infinity);
}

}  // namespace navkiln::walls
