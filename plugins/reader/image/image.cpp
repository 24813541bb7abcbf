#include <filesystem>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>

#include "pixels.hpp"
#include "ros_map.hpp"

namespace navkiln {
namespace {

bool is_image(std::string_view content) { return image::is_png(content) || image::is_pgm(content); }

bool is_named_as_yaml(const std::filesystem::path& file) {
  const std::string extension = kit::lower_case(file.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

// Without its YAML file, a ROS map has the wrong size, and what was never seen counts as free.
void warn_of_yaml_beside(std::filesystem::path file, Context& context) {
  std::error_code ignored;
  if (!std::filesystem::exists(file.replace_extension(".yaml"), ignored)) return;
  context.warn("the level is read as a plain image\nif it is a ROS map, bake " + file.string() +
               " instead, which has its resolution, origin and thresholds");
}

class ImageReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {
        .name = "image",
        .summary = "2D maps as PNG or PGM images, plain or named by a ROS map's YAML file",
        .extensions = {"png", "pgm", "yaml", "yml"},
        .parameters = {{.name = "threshold",
                        .default_value = 0.5,
                        .min = 0,
                        .max = 1,
                        .help = "A plain image's pixel is free from this lightness up; white is 1"},
                       {.name = "negate",
                        .default_value = false,
                        .help = "Swaps light and dark in a plain image, so that dark is free"},
                       {.name = "cell",
                        .default_value = 1.0,
                        .min = 1e-9,
                        .max = 1e9,
                        .unit = "level units",
                        .help = "The side of a plain image's pixel"},
                       {.name = "transparent",
                        .default_value = std::string("blocked"),
                        .choices = {"blocked", "free"},
                        .help = "What a plain image's pixel is if it is less than half opaque"}}};
  }

  explicit ImageReader(const Parameters& parameters)
      : threshold_(parameters.number("threshold")),
        cell_(parameters.number("cell")),
        negate_(parameters.flag("negate")),
        transparent_is_free_(parameters.text("transparent") == "free") {}

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return is_image(request.content) || image::is_ros_map(request.content);
  }

  Scene read(const ReadRequest& request, Context& context) const override {
    if (!is_image(request.content) &&
        (is_named_as_yaml(request.path) || image::is_ros_map(request.content))) {
      return image::read_ros_map(request, context);
    }
    const image::Pixels pixels = image::decode(request);
    warn_of_yaml_beside(request.path, context);
    GridMap map{.columns = pixels.width, .rows = pixels.height, .cell = cell_};
    map.free.reserve(pixels.shades.size());
    for (std::size_t i = 0; i < pixels.shades.size(); ++i) {
      map.free.push_back(is_free(pixels, i) ? 1 : 0);
    }
    return {.map = std::move(map)};
  }

 private:
  [[nodiscard]] bool is_free(const image::Pixels& pixels, std::size_t pixel) const {
    if (pixels.alpha(pixel) <= image::Pixels::opaque / 2) return transparent_is_free_;
    return pixels.lightness(pixel, negate_) >= threshold_;
  }

  double threshold_;
  double cell_;
  bool negate_;
  bool transparent_is_free_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::ImageReader)
