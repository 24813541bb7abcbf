#include "crossings.hpp"

#include <algorithm>

namespace navkiln::funnel {
namespace {

double first_guess(CornerId portal, const Shares* known) {
  if (known == nullptr) return 0.5;
  const auto found = std::ranges::lower_bound(*known, portal, {}, &Shares::value_type::first);
  return found != known->end() && found->first == portal ? found->second : 0.5;
}

}  // namespace

Crossings::Crossings(const SmoothRequest& request, const Shares* known, Memory* memory)
    : request_(request),
      mesh_(request.queries.mesh()),
      sliders_(memory),
      freed_(memory),
      waypoints_(memory),
      bends_(memory) {
  if (request.costs.uniform) return;
  double rate = rate_after(0);
  for (std::uint32_t crossed = 1; crossed <= request.corridor.size(); ++crossed) {
    if (rate_after(crossed) == rate) continue;
    rate = rate_after(crossed);
    const double share = first_guess(request.corridor[crossed - 1], known);
    sliders_.push_back({.crossed = crossed, .share = share, .changes_cost = true});
  }
  list_bends();
}

bool Crossings::refract_along(const Array<Bend>& path) {
  if (sliders_.empty()) return false;
  free_the_bends_left(path);
  bool has_moved = false;
  for_each_chain(path, [&](std::span<Slider> chain, const Bend& before, const Bend& after) {
    if (settle(chain, before, after)) has_moved = true;
  });
  if (has_moved) list_bends();
  return has_moved;
}

Shares Crossings::shares() const {
  Shares shares(sliders_.get_allocator());
  shares.reserve(sliders_.size());
  for (const Slider& slider : sliders_) {
    shares.emplace_back(request_.corridor[slider.crossed - 1], slider.share);
  }
  std::ranges::sort(shares);
  return shares;
}

// Calls `visit(chain, before, after)` for each run of sliders between two bends. A bend on a
// slider's own portal does not count, since the slider may move off it.
template <class Visit>
void Crossings::for_each_chain(const Array<Bend>& path, const Visit& visit) {
  const Bend* before = &path.front();
  auto first = sliders_.begin();
  auto last = first;
  for (const Bend& bend : path) {
    if (bend.side == Bend::Side::none) continue;
    while (last != sliders_.end() && last->crossed < bend.crossed) ++last;
    if (last != sliders_.end() && last->crossed == bend.crossed) continue;
    if (first != last) visit(std::span(first, last), *before, bend);
    first = last;
    before = &bend;
  }
  if (first != sliders_.end()) visit(std::span(first, sliders_.end()), *before, path.back());
}

// Puts sliders round each vertex that has ceased to end a chain: the path has left it, or it is on
// a slider's portal. Only so can a chain grow, and each portal gets one slider, so the turns end.
void Crossings::free_the_bends_left(const Array<Bend>& path) {
  freed_.clear();
  for_each_chain(path, [&](std::span<Slider> chain, const Bend& before, const Bend& after) {
    for (const Slider& slider : chain) {
      for (const Anchor old : {slider.before, slider.after}) {
        const bool still_holds =
            old == Anchor{before.crossed, before.side} || old == Anchor{after.crossed, after.side};
        const bool is_between = old.crossed >= before.crossed && old.crossed <= after.crossed;
        if (old.side != Bend::Side::none && is_between && !still_holds) add_sliders_round(old);
      }
    }
  });
  for (const Bend& bend : path) {
    if (bend.side == Bend::Side::none) continue;
    const bool slides = std::ranges::binary_search(sliders_, bend.crossed, {}, &Slider::crossed);
    if (slides) add_sliders_round({bend.crossed, bend.side});
  }
  if (freed_.empty()) return;
  sliders_.insert(sliders_.end(), freed_.begin(), freed_.end());
  std::ranges::sort(sliders_, {}, [](const Slider& slider) {
    return std::tuple(slider.crossed, !slider.changes_cost, !slider.is_settled);
  });
  sliders_.erase(std::ranges::unique(sliders_, {}, &Slider::crossed).begin(), sliders_.end());
}

// On each portal that the path would cross at that vertex.
void Crossings::add_sliders_round(Anchor anchor) {
  const bool is_left = anchor.side == Bend::Side::left;
  const auto vertex_of = [&](std::uint32_t crossed) {
    const Corner& corner = mesh_.corners[request_.corridor[crossed - 1]];
    return is_left ? corner.next_vertex : corner.vertex;
  };
  for (std::uint32_t crossed = anchor.crossed;
       crossed <= request_.corridor.size() && vertex_of(crossed) == vertex_of(anchor.crossed);
       ++crossed) {
    freed_.push_back({.crossed = crossed, .share = is_left ? 1.0 : 0.0});
  }
}

bool Crossings::settle(std::span<Slider> chain, const Bend& before, const Bend& after) {
  const Anchor first{before.crossed, before.side};
  const Anchor last{after.crossed, after.side};
  const auto is_settled = [&](const Slider& slider) {
    return slider.is_settled && slider.before == first && slider.after == last;
  };
  if (std::ranges::all_of(chain, is_settled)) return false;

  waypoints_.assign(1, {.start = before.point.position});
  for (const Slider& slider : chain) {
    const CornerId portal = request_.corridor[slider.crossed - 1];
    waypoints_.push_back({mesh_.start(portal), mesh_.end(portal) - mesh_.start(portal),
                          rate_after(slider.crossed - 1), slider.share});
  }
  waypoints_.push_back({.start = after.point.position, .rate = rate_after(chain.back().crossed)});
  refract(waypoints_);

  bool has_moved = false;
  const Waypoint* waypoint = waypoints_.data();
  for (Slider& slider : chain) {
    const double share = (++waypoint)->share;
    has_moved = has_moved || (slider.changes_cost && share != slider.share);
    slider = {slider.crossed, share, slider.changes_cost, true, first, last};
  }
  return has_moved;
}

double Crossings::rate_after(std::uint32_t crossed) const {
  const PolygonId polygon = crossed == 0 ? request_.from.polygon
                                         : mesh_.corners[request_.corridor[crossed - 1]].neighbour;
  return request_.costs[mesh_.polygons[polygon].area];
}

void Crossings::list_bends() {
  bends_.clear();
  for (const Slider& slider : sliders_) {
    if (!slider.changes_cost) continue;
    const CornerId portal = request_.corridor[slider.crossed - 1];
    const Vec3 position = slider.share == 1
                              ? mesh_.end(portal)
                              : lerp(mesh_.start(portal), mesh_.end(portal), slider.share);
    bends_.push_back({{position, mesh_.corners[portal].neighbour}, slider.crossed});
  }
}

}  // namespace navkiln::funnel
