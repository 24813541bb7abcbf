#pragma once

#include <navkiln/kit/search/link_rates.hpp>
#include <optional>
#include <span>
#include <vector>

#include "new_ground.hpp"

namespace navkiln::astar {

// A link, or a patch of ground that may cost other than its surroundings. A search that passes
// nowhere near it can ignore it.
struct Feature {
  Spot from;
  Spot to;  // the same, for a patch
  Area area = Area::ground;
  bool is_link = false;
  bool is_new_ground = false;  // of any area types, so that it may be a shortcut at any costs
  double length = 0;           // of a link

  // How far the landmarks' distances can change: along a link, or for a unit of length in a patch.
  double measured = 0;

  std::optional<Area> ground_beside;  // over which one can walk straight from end to end of a link
};

// What one version's ground and links cost at least, whatever the costs of a query are. A few links
// and patches are listed. All the rest is the background, which lowers the bounds everywhere.
class Features {
 public:
  struct Background {
    double straight_rate = infinity;   // nothing in it costs less for a unit of ground distance
    double landmark_scale = infinity;  // nor for a unit of the landmarks' distance
    bool is_plain = true;              // it has no link, and all of its ground costs the same
  };

  // The guide may be that of an earlier version, and both must outlive it.
  Features(const MeshQueries& version, const AreaCosts* usual_costs, const Guide& guide);
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  [[nodiscard]] const Guide& guide() const { return guide_; }
  [[nodiscard]] const Correspondence& places() const { return places_; }
  [[nodiscard]] const NewGround& new_ground() const { return new_ground_; }
  [[nodiscard]] const std::vector<Feature>& listed() const { return listed_; }
  [[nodiscard]] Background background(const AreaCosts& costs, PolygonId start) const;
  [[nodiscard]] const kit::LinkRates& all_links() const { return all_links_; }

  // Whether the guide was made for other links or other rates of the ground.
  [[nodiscard]] bool differ_from_guide() const { return differ_from_guide_; }

  // A place in the order of the guide's dead ends. New ground is behind none, so any will do there.
  [[nodiscard]] std::uint32_t rank_of(const MeshPoint& point) const {
    if (new_ground_.holds(point.polygon)) return 0;
    return guide_.dead_ends.rank_of(places_.on_terrain(point).polygon);
  }

  // Whether a link that the guide lacks starts behind an edge of the terrain.
  [[nodiscard]] bool has_new_link_behind(CornerId edge) const {
    return !guide_.dead_ends.misleads_all(edge, new_link_ranks_);
  }

 private:
  void sort_ground(const MeshQueries& version, const std::vector<double>& usual_rates);
  std::vector<std::vector<PolygonId>> odd_polygons_by_area(const MeshQueries& version,
                                                           const std::vector<double>& usual_rates);
  void list_some_as_patches(const MeshQueries& version, double usual_rate,
                            std::vector<PolygonId>& odd);
  bool list_patches(const MeshQueries& version, std::span<const PolygonId> polygons);
  void sort_links(const MeshQueries& version);
  [[nodiscard]] HopId hop_of(const Passage& passage) const;
  [[nodiscard]] Feature feature_of(const Passage& passage) const;
  [[nodiscard]] Spot spot_at(const MeshPoint& point) const;

  const Guide& guide_;
  Correspondence places_;
  NewGround new_ground_;
  std::vector<Feature> listed_;
  std::vector<double> measured_rates_;  // the background's highest, by area type; 0 if it has none
  kit::LinkRates by_straight_line_;     // of the background's links
  kit::LinkRates by_landmarks_;
  kit::LinkRates all_links_;
  std::vector<std::uint32_t> new_link_ranks_;  // of those that the guide lacks, in order
  bool differ_from_guide_ = false;
};

}  // namespace navkiln::astar
