#include "samples.hpp"

#include <algorithm>

namespace navkiln::delaunay {

void EdgeSampler::add_edge(VertexId from, VertexId to, Array<Vec3>& ring) {
  const auto& vertices = request_.polygons.vertices;
  ring.push_back(vertices[from].position);
  const auto first_inner = static_cast<std::ptrdiff_t>(ring.size());
  sample(vertices[std::min(from, to)], vertices[std::max(from, to)]);
  add_needed(0, samples_.size() - 1, ring);
  if (to < from) std::reverse(ring.begin() + first_inner, ring.end());
}

// Samples lie exactly on the edge: at whole cells if it runs along an axis, as tile borders do, and
// else at fractions of it that a double holds without rounding.
void EdgeSampler::sample(const Vertex& from, const Vertex& to) {
  const Vec3 run = to.position - from.position;
  const double length = ground_distance(from.position, to.position);
  const bool along_axis = run.x == 0 || run.z == 0;
  const double stops = along_axis ? length : 1024;
  const Vec3 per_stop{run.x / stops, 0, run.z / stops};
  const int parts = static_cast<int>(std::min(length / spacing_ + 0.5, stops));

  GroundProbe probe(request_, from);
  samples_.assign(1, {0, from.position});
  for (int part = 1; part < parts; ++part) {
    const double stop = static_cast<int>(stops * part / parts);
    Vec3 position = from.position + per_stop * stop;
    position.y = probe.height_at(position.x, position.z);
    samples_.push_back({stop, position});
  }
  samples_.push_back({stops, to.position});
}

// Douglas and Peucker's method, on heights.
void EdgeSampler::add_needed(std::size_t first, std::size_t last, Array<Vec3>& ring) const {
  const Sample& start = samples_[first];
  const Sample& end = samples_[last];
  const double slope = (end.position.y - start.position.y) / (end.along - start.along);
  std::size_t worst = first;
  double most = tolerance_;
  for (std::size_t i = first + 1; i < last; ++i) {
    const double expected = start.position.y + slope * (samples_[i].along - start.along);
    const double error = std::abs(samples_[i].position.y - expected);
    if (error > most) {
      most = error;
      worst = i;
    }
  }
  if (worst == first) return;
  add_needed(first, worst, ring);
  ring.push_back(samples_[worst].position);
  add_needed(worst, last, ring);
}

// The first lattice line at or after a tile coordinate.
int InnerSamples::first_line(double from, int tile_offset) const {
  return static_cast<int>(std::ceil((from + tile_offset) / spacing_)) * spacing_ - tile_offset;
}

// The stretch of a row that keeps about half a cell from every edge, so that no slivers arise.
std::pair<double, double> InnerSamples::inner_stretch(IdRange<CornerId> polygon, double z) const {
  double low = -infinity;
  double high = infinity;
  for (const CornerId corner : polygon) {
    const Vec3 from = request_.polygons.position(corner);
    const Vec3 run = request_.polygons.position(polygon.after(corner)) - from;
    if (run.z == 0) continue;
    const double margin = std::max(std::abs(run.x), std::abs(run.z)) / 2;
    const double x = from.x + (run.x * (z - from.z) + margin) / run.z;
    if (run.z > 0) {
      low = std::max(low, x);
    } else {
      high = std::min(high, x);
    }
  }
  return {low, high};
}

void InnerSamples::take(IdRange<CornerId> polygon) {
  const Polygons& polygons = request_.polygons;
  Bounds bounds;
  for (const CornerId corner : polygon) bounds.add(polygons.position(corner));
  first_z_ = first_line(bounds.low.z + 0.5, request_.tile.z);
  rows_.clear();
  heights_.clear();

  GroundProbe row_start(request_, polygons.vertices[polygons.corners[polygon.first]]);
  for (int z = first_z_; z <= bounds.high.z - 0.5; z += spacing_) {
    const auto [low, high] = inner_stretch(polygon, z);
    Row& row = rows_.emplace_back(Row{0, -1, heights_.size()});
    if (low > high) continue;
    row.first_x = first_line(low, request_.tile.x);
    row.last_x = static_cast<int>(high);
    if (row.first_x > row.last_x) continue;
    heights_.push_back(row_start.height_at(row.first_x, z));
    GroundProbe probe = row_start;
    for (int x = row.first_x + spacing_; x <= row.last_x; x += spacing_) {
      heights_.push_back(probe.height_at(x, z));
    }
  }
}

InnerSamples::Worst InnerSamples::worst_in(const std::array<Vec3, 3>& triangle) const {
  const auto& [a, b, c] = triangle;
  Bounds bounds;
  for (const Vec3& corner : triangle) bounds.add(corner);
  const double whole = turn(a, b, c);
  const int left = first_line(bounds.low.x, request_.tile.x);

  Worst worst;
  const int first_row = std::max(0, (static_cast<int>(bounds.low.z) - first_z_) / spacing_);
  for (int index = first_row; index < static_cast<int>(rows_.size()); ++index) {
    Vec3 point{0, 0, static_cast<double>(first_z_ + index * spacing_)};
    if (point.z > bounds.high.z) break;
    const Row& row = rows_[index];
    const int first_x = std::max(row.first_x, left);
    const double last_x = std::min<double>(row.last_x, bounds.high.x);
    std::size_t sample = row.first_height + (first_x - row.first_x) / spacing_;
    for (point.x = first_x; point.x <= last_x; point.x += spacing_, ++sample) {
      const double share_b = turn(c, a, point);
      const double share_c = turn(a, b, point);
      if (share_b < 0 || share_c < 0 || share_b + share_c > whole) continue;
      point.y = heights_[sample];
      const double error =
          std::abs((point.y - a.y) * whole - share_b * (b.y - a.y) - share_c * (c.y - a.y));
      if (error > worst.error) worst = {error, point};
    }
  }
  worst.error /= whole;
  return worst;
}

}  // namespace navkiln::delaunay
