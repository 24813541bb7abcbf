#include "canvas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <navkiln/geometry.hpp>

#include "shared/pictures/palette.hpp"

namespace navkiln::png {
namespace {

using pictures::Spot;

constexpr int samples = 4;  // along a pixel's side

// The first sample at or after a coordinate, on an axis of so many pixels.
int sample_from(double coordinate, int pixels) {
  const double sample = std::ceil(coordinate * samples - 0.5);
  return sample > 0 ? static_cast<int>(std::min<double>(sample, pixels * samples)) : 0;
}

double centre_of(int sample) { return (sample + 0.5) / samples; }

}  // namespace

Canvas::Canvas(int width, int height, pictures::Colour background)
    : width_(width),
      height_(height),
      pixels_(static_cast<std::size_t>(width) * height, background),
      covered_(pixels_.size()) {}

void Canvas::paint(const pictures::Layer& layer) {
  const double radius = layer.width / 2;
  layer.for_each_shape([&](std::span<const Spot> shape) {
    for (std::size_t i = 1; i < shape.size(); ++i) cover_line(shape[i - 1], shape[i], radius);
    for (const Spot& spot : shape) cover_dot(spot, radius);
    if (layer.kind != pictures::Layer::Kind::fills) return;
    cover_line(shape.back(), shape.front(), radius);
    cover_convex(shape);
  });

  for (const std::uint32_t pixel : touched_) {
    const double share = layer.opacity * std::popcount(covered_[pixel]) / (samples * samples);
    pixels_[pixel] =
        share == 1 ? layer.colour : pictures::palette::mix(pixels_[pixel], layer.colour, share);
    covered_[pixel] = 0;
  }
  touched_.clear();
}

void Canvas::cover_convex(std::span<const Spot> shape) {
  const auto [top, bottom] =
      std::minmax_element(shape.begin(), shape.end(), [](Spot a, Spot b) { return a.y < b.y; });
  const int end = sample_from(bottom->y, height_);
  for (int row = sample_from(top->y, height_); row < end; ++row) {
    const double y = centre_of(row);
    double left = infinity;
    double right = -infinity;
    Spot a = shape.back();
    for (const Spot& b : shape) {
      if ((a.y <= y) != (b.y <= y)) {
        const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        left = std::min(left, x);
        right = std::max(right, x);
      }
      a = b;
    }
    cover_run(row, left, right);
  }
}

void Canvas::cover_line(Spot a, Spot b, double radius) {
  const double length = std::hypot(b.x - a.x, b.y - a.y);
  if (length == 0) return;
  const double x = (b.y - a.y) * radius / length;
  const double y = (a.x - b.x) * radius / length;
  cover_convex(std::array<Spot, 4>{
      {{a.x + x, a.y + y}, {b.x + x, b.y + y}, {b.x - x, b.y - y}, {a.x - x, a.y - y}}});
}

void Canvas::cover_dot(Spot centre, double radius) {
  const int end = sample_from(centre.y + radius, height_);
  for (int row = sample_from(centre.y - radius, height_); row < end; ++row) {
    const double rise = centre_of(row) - centre.y;
    const double reach = std::sqrt(std::max(radius * radius - rise * rise, 0.0));
    cover_run(row, centre.x - reach, centre.x + reach);
  }
}

void Canvas::cover_run(int sample_row, double left, double right) {
  const int end = sample_from(right, width_);
  for (int sample = sample_from(left, width_); sample < end;) {
    const int column = sample / samples;
    const int count = std::min(end, (column + 1) * samples) - sample;
    const auto pixel = static_cast<std::uint32_t>(sample_row / samples * width_ + column);
    if (covered_[pixel] == 0) touched_.push_back(pixel);
    covered_[pixel] |= ((1U << count) - 1) << (sample_row % samples * samples + sample % samples);
    sample += count;
  }
}

}  // namespace navkiln::png
