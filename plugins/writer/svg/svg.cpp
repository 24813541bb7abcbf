#include <navkiln/stages/writer.hpp>
#include <string>

#include "shared/pictures/picture_of_mesh.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

std::string number(double value) { return text::rounded(value, 2); }

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + value + "\"";
}

std::string hex(pictures::Colour colour) {
  std::string text = "#";
  for (const int channel : {colour.red, colour.green, colour.blue}) {
    for (const int digit : {channel / 16, channel % 16}) text += "0123456789abcdef"[digit];
  }
  return text;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '&') {
      safe += "&amp;";
    } else if (letter == '<') {
      safe += "&lt;";
    } else if (letter == '>') {
      safe += "&gt;";
    } else {
      safe += letter;
    }
  }
  return safe;
}

void write_layer(std::string& svg, const pictures::Layer& layer) {
  const bool filled = layer.kind == pictures::Layer::Kind::fills;
  svg += "<path" + attribute("fill", filled ? hex(layer.colour) : "none");
  if (layer.width > 0) {
    svg += attribute("stroke", hex(layer.colour)) + attribute("stroke-width", number(layer.width));
  }
  if (layer.opacity < 1) svg += attribute("stroke-opacity", number(layer.opacity));
  if (layer.opacity < 1 && filled) svg += attribute("fill-opacity", number(layer.opacity));
  svg += " d=\"";
  layer.for_each_shape([&](std::span<const pictures::Spot> shape) {
    char before = 'M';
    for (const pictures::Spot& spot : shape) {
      svg += before + number(spot.x) + ',' + number(spot.y);
      before = ' ';
    }
    // Closing a path of one point makes a dot of its round ends.
    if (filled || shape.size() == 1) svg += 'z';
  });
  svg += "\"/>\n";
}

void write_label(std::string& svg, const pictures::Label& label) {
  const double baseline = label.start.y + 0.35 * label.size;
  svg += "<text" + attribute("x", number(label.start.x)) + attribute("y", number(baseline)) +
         attribute("font-size", number(label.size)) + attribute("fill", hex(label.colour)) + ">" +
         escaped(label.text) + "</text>\n";
}

std::string to_svg(const pictures::Picture& picture) {
  const std::string width = std::to_string(picture.width);
  const std::string height = std::to_string(picture.height);
  const std::string size = attribute("width", width) + attribute("height", height);
  std::string svg = "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + size +
                    attribute("viewBox", "0 0 " + width + " " + height) +
                    attribute("stroke-linecap", "round") + attribute("stroke-linejoin", "round") +
                    attribute("font-family", "sans-serif") + ">\n";
  svg += "<rect" + size + attribute("fill", hex(picture.background)) + "/>\n";
  for (const pictures::Layer& layer : picture.layers) write_layer(svg, layer);
  for (const pictures::Label& label : picture.labels) write_label(svg, label);
  return svg + "</svg>\n";
}

class SvgWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "svg",
            .summary = "A vector picture of the mesh and its routes, from above or at a slant",
            .extensions = {"svg"},
            .parameters = pictures::PictureStyle::schema()};
  }

  explicit SvgWriter(const Parameters& parameters) : style_(parameters) {}

  std::string write(const WriteRequest& request, Context& /*context*/) const override {
    return to_svg(pictures::picture_of_mesh(request, style_));
  }

 private:
  pictures::PictureStyle style_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::SvgWriter)
