#include "ros_map.hpp"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>
#include <navkiln/kit/text.hpp>

#include <filesystem>
#include <fstream>
#include <set>

#include "pixels.hpp"
#include "shared/text/input_limits.hpp"
#include "shared/text/text.hpp"

namespace navkiln::image {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_description = 64 << 10;  // the library takes 1000 times as much
constexpr const char* map_format =
    "a ROS map has the keys image, resolution, origin, occupied_thresh and free_thresh, each on a "
    "line such as \"resolution: 0.05\"";

// The YAML file, with errors that name the line.
class Description {
 public:
  explicit Description(const ReadRequest& request) : path_(request.path) {
    if (request.content.size() > largest_description) {
      fail({}, "the file is over the limit of 64 KB for a ROS map's YAML", map_format);
    }
    try {
      root_ = YAML::Load(with_plain_blanks(request.content));
    } catch (const YAML::DeepRecursion& fault) {
      fail(fault.mark, fmt::format("this is nested {} deep, which is too deep", fault.depth()),
           map_format);
    } catch (const YAML::Exception& fault) {
      fail(fault.mark, "this is not valid YAML: " + text::printable(fault.msg), map_format);
    }
    if (!root_.IsMap()) fail({}, "this is not a ROS map", map_format);
    std::set<std::string> keys;
    for (const auto& entry : root_) {
      if (keys.insert(entry.first.Scalar()).second) continue;
      fail(entry.first.Mark(), text::printable(entry.first.Scalar()) + " is set twice", "keep one");
    }
  }

  [[noreturn]] void fail(const YAML::Mark& mark, const std::string& problem,
                         const std::string& remedy) const {
    throw Error(fmt::format("{}:{}: {}", path_, std::max(mark.line, 0) + 1, problem), remedy);
  }

  [[nodiscard]] bool has(const char* key) const { return root_[key].IsDefined(); }

  [[nodiscard]] YAML::Node require(const char* key) const {
    if (!has(key) || root_[key].IsNull()) {
      throw Error(fmt::format("{}: the ROS map has no {}", path_, key), map_format);
    }
    return root_[key];
  }

  // `allowed` describes the range. The library's own conversion follows the locale.
  [[nodiscard]] double number(const YAML::Node& node, std::string_view name, double least,
                              double most, std::string_view allowed) const {
    const double value = kit::parse_number(node.Scalar()).value_or(infinity);
    if (!std::isfinite(value) || value < least || value > most) {
      fail(node.Mark(), fmt::format("{} is \"{}\"", name, text::printable(node.Scalar())),
           fmt::format("it must be {}, with a point for any decimals", allowed));
    }
    return value;
  }

  [[nodiscard]] double share(const char* key) const {
    return number(require(key), key, 0, 1, "a number from 0 to 1");
  }

  [[nodiscard]] bool flag(const char* key) const {
    if (!has(key)) return false;
    const YAML::Node node = require(key);
    bool value = node.Scalar() == "1";
    if (value || node.Scalar() == "0" || YAML::convert<bool>::decode(node, value)) return value;
    fail(node.Mark(), fmt::format("{} is \"{}\"", key, text::printable(node.Scalar())),
         "it must be 0, 1, false or true");
  }

 private:
  // The library takes no lone CR for a line end, nor the no-break space of a web page for the
  // blank after a key.
  static std::string with_plain_blanks(std::string_view content) {
    std::string text(content);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
      if (text.compare(i, 3, ":\xC2\xA0") == 0) text.replace(i + 1, 2, " ");
    }
    return text;
  }

  std::string path_;
  YAML::Node root_;
};

// How a pixel becomes a free cell: as in Nav2's map_io.cpp, and in floats, as there.
class Occupancy {
 public:
  explicit Occupancy(const Description& yaml)
      : negate_(yaml.flag("negate")),
        free_(static_cast<float>(yaml.share("free_thresh"))),
        occupied_(static_cast<float>(yaml.share("occupied_thresh"))) {
    if (!yaml.has("mode")) return;
    const YAML::Node node = yaml.require("mode");
    const std::string mode = kit::lower_case(node.Scalar());
    raw_ = mode == "raw";
    scale_ = mode == "scale";
    if (raw_ || scale_ || mode == "trinary") return;
    yaml.fail(node.Mark(), fmt::format("mode is \"{}\"", text::printable(node.Scalar())),
              "it must be trinary, scale or raw");
  }

  [[nodiscard]] bool is_free(const Pixels& pixels, std::size_t pixel) const {
    const auto lightness = static_cast<float>(pixels.lightness(pixel, false));
    // A raw shade is the occupancy in percent, and above 100 unknown.
    if (raw_) return std::round(lightness * 255) / 100 <= free_;
    if (pixels.alpha(pixel) != Pixels::opaque) return false;
    const float occupancy = negate_ ? lightness : 1 - lightness;
    if (occupancy <= free_) return true;
    // "scale" rounds what is between the thresholds to whole percents, and 0 is free.
    return scale_ && occupancy < occupied_ && (occupancy - free_) / (occupied_ - free_) * 100 < 0.5;
  }

  // Whether it has the grey in which map savers write what was never seen.
  [[nodiscard]] bool looks_unknown(const Pixels& pixels, std::size_t pixel) const {
    return !raw_ && !negate_ && std::round(pixels.lightness(pixel, false) * 255) == 205;
  }

 private:
  bool negate_;
  float free_;
  float occupied_;
  bool raw_ = false;
  bool scale_ = false;
};

void read_origin(const Description& yaml, GridMap& map) {
  const YAML::Node origin = yaml.require("origin");
  if (!origin.IsSequence() || origin.size() != 3) {
    yaml.fail(origin.Mark(), "origin is not three numbers", "write it as [x, y, yaw]");
  }
  const auto part = [&](int index, std::string_view name) {
    return yaml.number(origin[index], name, -infinity, infinity, "a finite number");
  };
  map.origin = {part(0, "the origin's x"), part(1, "the origin's y"), 0};
  map.yaw = part(2, "the origin's yaw");
}

// A map that was saved with the image's whole path is often moved, together with the image.
fs::path find_image(const Description& yaml, const fs::path& folder, Context& context) {
  const YAML::Node node = yaml.require("image");
  const std::string& name = node.Scalar();
  fs::path named = folder / name;
  fs::path beside = folder / name.substr(name.find_last_of("/\\") + 1);
  std::error_code ignored;
  if (fs::is_regular_file(named, ignored)) return named;
  if (!fs::is_regular_file(beside, ignored)) {
    yaml.fail(node.Mark(), "there is no image file " + text::printable(named.string()),
              "put the image there, or mend its name, which counts from the YAML file's folder");
  }
  context.warn(text::printable(
      fmt::format("there is no image file {}, so {} is used", named.string(), beside.string())));
  return beside;
}

Pixels read_image(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw Error(file.string() + ": the map's image cannot be opened", "check its permissions");
  }
  const std::uintmax_t size = fs::file_size(file);
  if (size > text::largest_file_mb << 20) {
    throw Error(fmt::format("{}: the map's image is over the limit of {} MB", file.string(),
                            text::largest_file_mb),
                "scale it down, or cut it into several maps");
  }
  std::string content(size, '\0');
  content.resize(stream.read(content.data(), std::ssize(content)).gcount());
  return decode({file.string(), content});
}

}  // namespace

bool is_ros_map(std::string_view content) {
  const std::string_view start = content.substr(0, 4096);
  const auto has = [&](std::string_view key) { return start.find(key) != std::string_view::npos; };
  return has("image:") && has("resolution:");
}

Scene read_ros_map(const ReadRequest& request, Context& context) {
  const Description yaml(request);
  GridMap map{.cell = yaml.number(yaml.require("resolution"), "resolution",
                                  std::numeric_limits<double>::min(), infinity, "a number above 0"),
              .frame = {Frame::Up::z}};
  read_origin(yaml, map);
  const Occupancy occupancy(yaml);
  const fs::path image = find_image(yaml, fs::path(request.path).parent_path(), context);
  const Pixels pixels = read_image(image);
  map.columns = pixels.width;
  map.rows = pixels.height;
  map.free.reserve(pixels.shades.size());
  std::size_t unknown = 0;
  for (std::size_t row = map.rows; row-- > 0;) {
    for (int column = 0; column < map.columns; ++column) {
      const std::size_t pixel = row * map.columns + column;
      const bool free = occupancy.is_free(pixels, pixel);
      map.free.push_back(free ? 1 : 0);
      if (free && occupancy.looks_unknown(pixels, pixel)) ++unknown;
    }
  }
  if (unknown > 0) {
    context.warn(fmt::format(
        "{}: grey 205, which usually means unknown, is free at this free_thresh, as in Nav2: {} of "
        "{} pixels have it\nto block them, write free_thresh: 0.196",
        request.path, unknown, map.free.size()));
  }
  return {.map = std::move(map), .files = {image.string()}};
}

}  // namespace navkiln::image
