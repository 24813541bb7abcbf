#include "ring_ruler.hpp"

#include <algorithm>

namespace navkiln::ratio_split {

RingRuler::RingRuler(const Triangulation& triangles, const CutSurface& surface, Memory* memory)
    : triangles_(triangles),
      surface_(surface),
      places_(triangles.edges.size(), memory),
      trees_(memory),
      sums_(memory) {}

void RingRuler::measure(EdgeId border) {
  Tree tree{.first = sums_.size()};
  surface_.for_each_in_ring(border, [&](EdgeId each) {
    places_[each] = {trees_.next_id(), tree.size++};
    tree.perimeter += sums_.emplace_back(triangles_.length(each));
  });
  for (std::uint32_t slot = 0; slot < tree.size; ++slot) {
    const std::uint32_t parent = slot | (slot + 1);
    if (parent < tree.size) sums_[tree.first + parent] += sums_[tree.first + slot];
  }
  trees_.add(tree);
}

EdgeId RingRuler::split(EdgeId cut) {
  const EdgeId twin = surface_.twin(cut);
  EdgeId one = surface_.corner_after(cut);
  for (EdgeId other = surface_.corner_after(twin); one != cut && other != twin;) {
    one = surface_.corner_after(one);
    other = surface_.corner_after(other);
  }
  const EdgeId smaller = one == cut ? cut : twin;
  const EdgeId larger = surface_.twin(smaller);

  // In the larger ring, the cut takes the place of the borders that it has lost.
  surface_.for_each_in_ring(smaller, [&](EdgeId lost) {
    if (lost != smaller) add(places_[lost], -triangles_.length(lost));
  });
  places_[larger] = places_[surface_.corner_after(smaller)];
  add(places_[larger], triangles_.length(larger));
  measure(smaller);
  return smaller;
}

double RingRuler::between(EdgeId border, EdgeId other) const {
  const double one_way = std::abs(length_before(places_[border]) - length_before(places_[other]));
  return std::min(one_way, trees_[places_[border].ring].perimeter - one_way);
}

void RingRuler::add(Place place, double length) {
  Tree& tree = trees_[place.ring];
  tree.perimeter += length;
  for (std::uint32_t slot = place.slot; slot < tree.size; slot |= slot + 1) {
    sums_[tree.first + slot] += length;
  }
}

double RingRuler::length_before(Place place) const {
  const std::size_t first = trees_[place.ring].first;
  double length = 0;
  for (std::uint32_t end = place.slot; end > 0; end &= end - 1) length += sums_[first + end - 1];
  return length;
}

}  // namespace navkiln::ratio_split
