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

// Most edges have plain ground beyond them, so that is sought first.
std::span<const Stretch> SupportFinder::find_drops(const StepOff& step, Stretch wanted) {
  const EdgeFrame frame(step);
  supported_.clear();
  find_gaps(wanted);
  add_plain_ground(frame, wanted);
  if (drops_.empty()) return {};

  list_lower_faces(frame, {drops_.front().first, drops_.back().last});
  if (lower_.empty()) return drops_;
  add_narrow_ledges();
  add_ground_past_bevels();
  find_gaps(wanted);
  return drops_;
}

// Ground within a step may lie past a crack. What is higher counts only if it hides the edge. It
// stops as soon as no drop is left.
void SupportFinder::add_plain_ground(const EdgeFrame& frame, Stretch wanted) {
  const double crack = body_.crack();
  const Stretch heights{-body_.climb - crack * body_.gradient, body_.height};
  for (const std::uint32_t face : frame.faces_in({wanted.first - crack, wanted.last + crack},
                                                 {touching, crack}, heights, ground_)) {
    const Beyond beyond = frame(ground_.faces()[face], body_);
    if (supported_.holds({beyond.bounds.low.x, beyond.bounds.high.x})) continue;
    const auto add = [&](Stretch out, Stretch up) {
      if (supported_.add(beyond.span_in(out, up))) find_gaps(wanted);
    };
    add({touching, crack}, {beyond.is_ground ? -body_.flush : body_.flush, body_.climb});
    add({touching, 2 * touching}, {body_.climb, body_.height - 1});
    if (beyond.is_tread) add({body_.least_tread(), crack}, {-body_.climb, -body_.flush});
    if (drops_.empty()) return;
  }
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
void SupportFinder::add_narrow_ledges() {
  const Stretch out{touching, body_.crack()};
  maybe_.clear();
  others_.clear();
  for (const Beyond& face : lower_) {
    if (face.is_ground) maybe_.add(face.span_in(out, {-body_.climb, -body_.flush}));
  }
  if (maybe_.empty()) return;
  for (const Beyond& face : lower_) {
    if (face.is_ground)
      others_.add(face.span_in(out, {-2 * body_.climb, -body_.climb - face.descent}));
  }
  maybe_.remove(others_);
  for (const Stretch ledge : maybe_) supported_.add(ledge);
}

// A steep face may lead down to ground that is farther off than a crack is wide, unless it is
// itself higher than the climb.
void SupportFinder::add_ground_past_bevels() {
  const Stretch past_crack{body_.crack(), body_.radius};
  const Stretch within_climb{-body_.climb, body_.climb};
  maybe_.clear();
  others_.clear();
  for (const Beyond& face : lower_) {
    if (!face.is_ground) maybe_.add(face.span_in(past_crack, within_climb));
  }
  if (maybe_.empty()) return;
  for (const Beyond& face : lower_) {
    if (!face.is_ground && face.bounds.low.z <= touching)
      others_.add(face.span_in({touching, body_.radius}, {-infinity, -body_.climb}));
  }
  maybe_.remove(others_);
  others_.clear();
  for (const Beyond& face : lower_) {
    if (face.is_tread || (face.is_ground && face.bounds.low.y >= -body_.climb))
      others_.add(face.span_in(past_crack, within_climb));
  }
  for (const Stretch bevel : maybe_) {
    for (const Stretch ground : others_) {
      supported_.add({std::max(bevel.first, ground.first), std::min(bevel.last, ground.last)});
    }
  }
}

// A gap is a crack only if there is ground on both sides of it.
void SupportFinder::find_gaps(Stretch wanted) {
  const double crack = body_.crack();
  drops_.clear();
  double reached = -infinity;
  const auto end_gap_at = [&](double place) {
    const Stretch drop{std::max(reached, wanted.first), std::min(place, wanted.last)};
    if (place - reached > crack && drop.last - drop.first > touching) drops_.push_back(drop);
  };
  for (const Stretch ground : supported_) {
    end_gap_at(ground.first);
    reached = ground.last;
  }
  end_gap_at(infinity);
}

}  // namespace navkiln::walls
