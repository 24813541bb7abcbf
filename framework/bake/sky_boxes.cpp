#include "sky_boxes.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <tuple>

#include "mesh_tile.hpp"

namespace navkiln {
namespace {

constexpr double most_outside = 0.1;  // the share of a level that may lie outside its sky box
constexpr Amount boundless{INT64_MAX, INT64_MAX};
constexpr double slack = 16;  // quanta by which a floor that ends at a wall may pass it

// The convex hull seen from above, by Andrew's monotone chain.
std::vector<Vec3> footprint_of(const WeldedMesh& mesh, const TracedShell& shell) {
  std::vector<Vec3> points;
  for (const FaceId face : shell.faces)
    std::ranges::copy(mesh.corners(face), std::back_inserter(points));
  std::ranges::stable_sort(points, {}, [](Vec3 point) { return std::pair(point.x, point.z); });
  points.erase(std::unique(points.begin(), points.end(), same_ground), points.end());
  std::vector<Vec3> ring;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = ring.size();
    for (const Vec3 point : points) {
      while (ring.size() >= start + 2 && turn(ring[ring.size() - 2], ring.back(), point) <= 0) {
        ring.pop_back();
      }
      ring.push_back(point);
    }
    ring.pop_back();
    std::ranges::reverse(points);
  }
  return ring;
}

// Whether one shell has a roof over the middle of another's top. A hilly slab of terrain only spans
// what stands on it.
bool covers(const WeldedMesh& mesh, const TracedShell& outer, const Shell& inner) {
  Vec3 top = mesh.rounded(lerp(inner.bounds.low, inner.bounds.high, 0.5));
  top.y = mesh.rounded(inner.bounds.high).y - slack;
  return std::ranges::any_of(outer.faces, [&](FaceId face) {
    const auto [a, b, c] = mesh.corners(face);
    return turn(a, b, c) > 0 && kit::in_triangle(top, a, b, c) &&
           height_on_plane(top, a, b, c) >= top.y;
  });
}

// The least level that has too much outside a solid with that much inside.
Amount least_level_round(const Amount& inside) {
  const auto least = [](std::int64_t part) {
    return static_cast<std::int64_t>(
               std::min(1e18, static_cast<double>(part) / (1 - most_outside))) +
           2;
  };
  return {least(inside.area), least(inside.count)};
}

auto size_of(const TracedShell* shell) {
  const auto& [low, high] = shell->bounds;
  const Vec3 size = high - low;
  return std::tuple(size.x * size.y * size.z, low.x, low.y, low.z, high.x, high.y, high.z,
                    shell->faces.size());
}

}  // namespace

Bounds sky_reach_of(const Shell& solid, double quantum) {
  const double margin = (slack + 1) * quantum;
  return solid.bounds.grown({margin, margin, margin});
}

std::pair<int, int> SkyBoxes::Histogram::cell_at(Vec3 point) const {
  const auto along = [&](double Vec3::* axis) {
    const double share = (point.*axis - bounds.low.*axis) / bounds.size().*axis;
    return static_cast<int>(std::clamp(share * side, 0.0, side - 1.0));
  };
  return {along(&Vec3::x), along(&Vec3::z)};
}

template <class Visit>
void SkyBoxes::for_each_own_face(const TileFaces& tile, const Visit& visit) const {
  for (std::size_t place = 0; place < tile.triangles.size(); ++place) {
    const std::array<Vec3, 3> corners = tile.corners(place);
    const Amount amount =
        Amount::of(turn(corners[0], corners[1], corners[2]) / 2, layout_.grid().cell);
    if (amount.count > 0 && layout_.key_at(corners[0]) == tile.tally.key) visit(corners, amount);
  }
}

template <class Visit>
void SkyBoxes::for_each_tile_under(const Bounds& box, const Visit& visit) const {
  for_each_key(layout_.key_at(box.low), layout_.key_at(box.high), [&](TileKey key) {
    if (const TileFaces* tile = level_.faces_in(key)) visit(*tile);
  });
}

const SkyBoxes::Histogram& SkyBoxes::histogram_of(const TileFaces& tile) {
  const auto [entry, is_new] = histograms_.try_emplace(tile.tally.key);
  Histogram& histogram = entry->second;
  if (!is_new) return histogram;
  histogram.bounds = layout_.side() > 0
                         ? layout_.square(tile.tally.key)
                         : tile.tally.bounds.grown({mesh_.quantum(), 0, mesh_.quantum()});
  for_each_own_face(tile, [&](const std::array<Vec3, 3>& corners, const Amount& amount) {
    const auto [column, row] = histogram.cell_at(corners[0]);
    histogram.rows[row][column].add(amount);
  });
  return histogram;
}

SkyBoxes::Content& SkyBoxes::content_of(const TracedShell& solid) {
  const auto [entry, is_new] = contents_.try_emplace(&solid);
  Content& content = entry->second;
  if (!is_new) return content;
  const Bounds box = sky_reach_of(solid, mesh_.quantum());
  for_each_tile_under(box, [&](const TileFaces& tile) {
    const Histogram& histogram = histogram_of(tile);
    const auto [first_column, first_row] = histogram.cell_at(box.low);
    const auto [last_column, last_row] = histogram.cell_at(box.high);
    for (int row = first_row; row <= last_row; ++row) {
      for (int column = first_column; column <= last_column; ++column) {
        content.near.add(histogram.rows[row][column]);
      }
    }
  });
  return content;
}

Amount SkyBoxes::amount_inside(const TracedShell& solid) const {
  const Bounds box =
      Bounds{mesh_.rounded(solid.bounds.low), mesh_.rounded(solid.bounds.high)}.grown(
          {slack, slack, slack});
  const std::vector<Vec3> footprint = footprint_of(mesh_, solid);
  const auto is_inside = [&](Vec3 corner) {
    const Vec3 point = mesh_.rounded(corner);
    return box.touches({point, point}) && kit::depth_inside(footprint, point) >= -slack;
  };
  Amount inside;
  for_each_tile_under(sky_reach_of(solid, mesh_.quantum()), [&](const TileFaces& tile) {
    for_each_own_face(tile, [&](const std::array<Vec3, 3>& corners, const Amount& amount) {
      if (std::ranges::all_of(corners, is_inside)) inside.add(amount);
    });
  });
  return inside;
}

Amount SkyBoxes::amount_of(const TracedShell& solid) const {
  Amount amount;
  for (const FaceId face : solid.faces) {
    const auto [a, b, c] = mesh_.corners(face);
    amount.add(Amount::of(turn(a, b, c) / 2, 1024));
  }
  return amount;
}

// Nearly all of the level must lie wholly inside. Either its area or its number will do: the first
// allows for a prop outside, the second for a ground plane that reaches the horizon.
std::vector<SkyVerdict> SkyBoxes::judge(std::vector<const TracedShell*> solids) {
  std::ranges::stable_sort(solids, std::greater(), size_of);
  std::vector<SkyVerdict> verdicts;
  std::vector<const TracedShell*> sky_boxes;
  for (const TracedShell* solid : solids) {
    Amount level = whole_;
    for (const TracedShell* outer : sky_boxes) {
      if (covers(mesh_, *outer, *solid)) level.add(amount_of(*outer), -1);
    }
    Content& content = content_of(*solid);
    if (const Amount least = least_level_round(content.near); level.is_at_least(least)) {
      verdicts.push_back({solid, false, least});
      continue;
    }
    if (!content.inside) content.inside = amount_inside(*solid);
    Amount outside = level;
    outside.add(*content.inside, -1);
    level.add(amount_of(*solid), -1);
    const auto is_little = [](std::int64_t part, std::int64_t all) {
      return part <= 0 || static_cast<double>(part) <= most_outside * static_cast<double>(all);
    };
    const bool is_sky_box =
        is_little(outside.area, level.area) || is_little(outside.count, level.count);
    verdicts.push_back({solid, is_sky_box, boundless});
    if (is_sky_box) sky_boxes.push_back(solid);
  }
  return verdicts;
}

}  // namespace navkiln
