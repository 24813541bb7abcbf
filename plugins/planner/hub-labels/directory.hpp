#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "labels.hpp"

namespace navkiln::hub_labels {

// A way from a part of a polygon to a hub: straight to a pivot, and on by its steps.
struct Via {
  StepId step;
  std::uint32_t window = 0;  // among the page's
};

inline float float_below(double length) { return static_cast<float>(length * (1 - 2e-7)); }

struct Listing {
  PivotId hub;
  float least = 0;  // no way to the hub from any point of the polygon is shorter
};

// The hubs to which taut ways lead from one polygon.
struct Page {
  std::vector<Listing> listings;
  std::vector<std::uint32_t> first_via;  // of each listing, and one more for the end
  std::vector<Via> vias;
  std::vector<Window> windows;

  [[nodiscard]] std::span<const Via> vias_of(std::uint32_t listing) const {
    return {vias.data() + first_via[listing], vias.data() + first_via[listing + 1]};
  }
};

// All that a query looks up. A shortest path that is not straight has a hub on the pages of both
// its ends.
struct Directory {
  Table<PivotId, MeshPoint> pivots;
  Tree steps;
  Table<PolygonId, Page> pages;
};

Directory compile_directory(const MeshQueries& queries, MemoryBudget budget);

std::size_t bytes_of(const Directory& directory);

std::string encode(const Directory& directory);

// Throws unless every index in the bytes is in range, and every way ends.
Directory decode(std::string_view bytes, const MeshQueries& queries);

}  // namespace navkiln::hub_labels
