#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// A flat drawing, which the picture writers turn into their formats. It knows nothing of meshes.
namespace navkiln::pictures {

// In pixels from the top left corner.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  auto operator<=>(const Colour&) const = default;
};

// Shapes that are painted in one go, so that their overlaps do not show.
struct Layer {
  enum class Kind : std::uint8_t {
    fills,  // convex and clockwise; each is grown by half of `width`, which closes seams
    lines,  // with round ends and joins; a line of one spot is a dot
  };

  Kind kind = Kind::fills;
  Colour colour;
  double width = 0;
  double opacity = 1;
  std::vector<Spot> spots;
  std::vector<std::uint32_t> sizes;  // how many spots each shape has

  void add(std::span<const Spot> shape) {
    spots.insert(spots.end(), shape.begin(), shape.end());
    sizes.push_back(static_cast<std::uint32_t>(shape.size()));
  }

  template <class Visit>
  void for_each_shape(Visit visit) const {
    const Spot* first = spots.data();
    for (const std::uint32_t size : sizes) {
      visit(std::span<const Spot>(first, size));
      first += size;
    }
  }
};

struct Label {
  static constexpr double letter_width = 0.6;  // a generous mean, as a share of the size

  Spot start;  // the middle of its left side
  double size = 0;
  Colour colour;
  std::string text;  // printable UTF-8
};

struct Picture {
  int width = 0;
  int height = 0;
  Colour background;
  std::vector<Layer> layers;  // bottom first
  std::vector<Label> labels;  // above all layers
};

}  // namespace navkiln::pictures
