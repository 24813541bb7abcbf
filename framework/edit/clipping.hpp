#pragma once

#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>

namespace navkiln::carving {

// Keeps the part of a convex ring where `excess(point)`, a linear function, is not positive.
// `spare` is working memory.
template <class Excess>
void clip(Array<Vec3>& ring, Array<Vec3>& spare, const Excess& excess) {
  if (ring.empty()) return;
  spare.clear();
  Vec3 from = ring.back();
  double before = excess(from);
  for (const Vec3& to : ring) {
    const double after = excess(to);
    if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
      spare.push_back(lerp(from, to, before / (before - after)));
    }
    if (after <= 0) spare.push_back(to);
    from = to;
    before = after;
  }
  ring.swap(spare);
}

}  // namespace navkiln::carving
