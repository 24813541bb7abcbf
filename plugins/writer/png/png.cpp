#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <array>
#include <navkiln/stages/writer.hpp>
#include <new>

#include "canvas.hpp"
#include "shared/pictures/picture_of_mesh.hpp"

namespace navkiln {
namespace {

// The font has nothing but ASCII.
std::string as_ascii(std::string_view text) {
  std::string ascii;
  for (const char letter : text) {
    const bool continues_character = (letter & 0xC0) == 0x80;
    if (!continues_character) ascii += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  return ascii;
}

pictures::Layer lettering(const pictures::Label& label) {
  struct FontVertex {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t most_quads_in_a_letter = 16;
  std::string text = as_ascii(label.text);
  std::vector<std::array<FontVertex, 4>> quads(text.size() * most_quads_in_a_letter);
  quads.resize(stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(),
                                   static_cast<int>(quads.size() * sizeof(quads[0]))));

  // A capital is 7 units tall. Whole pixels keep it crisp.
  const double unit = std::max(std::floor(label.size / 10), 1.0);
  const pictures::Spot corner{std::round(label.start.x), std::round(label.start.y - 3.5 * unit)};
  pictures::Layer layer{.colour = label.colour};
  for (const auto& quad : quads) {
    std::array<pictures::Spot, 4> shape;
    for (std::size_t i = 0; i < shape.size(); ++i) {
      shape[i] = {corner.x + quad[i].x * unit, corner.y + quad[i].y * unit};
    }
    layer.add(shape);
  }
  return layer;
}

// Names the program in a text chunk after the header, by which a later export knows that the file
// is no map's image. The last four bytes are the chunk's CRC.
void sign(std::string& file) {
  using namespace std::string_view_literals;
  constexpr std::size_t end_of_header = 33;
  file.insert(end_of_header, "\0\0\0\x10tEXtSoftware\0navkiln\x13\xDE\xAF\x6F"sv);
}

std::string to_png(const pictures::Picture& picture) {
  png::Canvas canvas(picture.width, picture.height, picture.background);
  for (const pictures::Layer& layer : picture.layers) canvas.paint(layer);
  for (const pictures::Label& label : picture.labels) canvas.paint(lettering(label));

  std::string file;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
  };
  static_assert(sizeof(pictures::Colour) == 3);
  if (stbi_write_png_to_func(append, &file, picture.width, picture.height, 3,
                             canvas.pixels().data(), 0) == 0) {
    throw std::bad_alloc();
  }
  sign(file);
  return file;
}

class PngWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "png",
            .summary = "A picture of the mesh and its routes, from above or at a slant",
            .extensions = {"png"},
            .parameters = pictures::PictureStyle::schema()};
  }

  explicit PngWriter(const Parameters& parameters) : style_(parameters) {}

  std::string write(const WriteRequest& request, Context& /*context*/) const override {
    return to_png(pictures::picture_of_mesh(request, style_));
  }

 private:
  pictures::PictureStyle style_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::PngWriter)
