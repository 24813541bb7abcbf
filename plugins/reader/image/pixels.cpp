#include "pixels.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <climits>
#include <memory>

#include "shared/text/input_limits.hpp"

namespace navkiln::image {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8 | byte;
  return number;
}

// The decoder would not say where a file is cut short.
void require_whole_chunks(const ReadRequest& file) {
  constexpr std::size_t chunk_frame = 12;  // length, type and checksum
  for (std::string_view rest = file.content.substr(png_signature.size());
       rest.size() >= chunk_frame;) {
    if (rest.substr(4, 4) == "IEND") return;
    rest.remove_prefix(std::min(rest.size(), chunk_frame + big_endian(rest.substr(0, 4))));
  }
  throw Error(fmt::format("{}: the PNG image ends at byte {}, before its last chunk", file.path,
                          file.content.size()),
              "it is cut short or damaged: copy it again, as binary");
}

// A small file can unpack to any size.
void require_few_pixels(const ReadRequest& file) {
  const std::size_t header = file.content.find("IHDR");
  if (header == std::string_view::npos || file.content.size() < header + 12) return;
  const std::uint64_t width = big_endian(file.content.substr(header + 4, 4));
  const std::uint64_t height = big_endian(file.content.substr(header + 8, 4));
  if (width * height <= text::most_pixels) return;
  throw Error(fmt::format("{}: the image has {} by {} pixels; the limit is {} in all", file.path,
                          width, height, text::most_pixels),
              "scale it down, or cut it into several maps");
}

Pixels decode_png(const ReadRequest& file) {
  require_whole_chunks(file);
  require_few_pixels(file);
  constexpr int channels = 4;
  Pixels pixels{.white = 3 * UINT16_MAX};
  int stored_channels = 0;
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> samples(
      stbi_load_16_from_memory(
          reinterpret_cast<const stbi_uc*>(file.content.data()),
          static_cast<int>(std::min<std::size_t>(file.content.size(), INT_MAX)), &pixels.width,
          &pixels.height, &stored_channels, channels),
      stbi_image_free);
  if (!samples) {
    const char* reason = stbi_failure_reason();
    if (reason != nullptr && std::string_view(reason) == "outofmem") throw std::bad_alloc();
    throw Error(fmt::format("{}: the PNG image cannot be decoded: {}", file.path,
                            reason != nullptr ? reason : "it is damaged"),
                "copy it again, as binary, or save it again from an image editor");
  }
  const std::size_t count = static_cast<std::size_t>(pixels.width) * pixels.height;
  pixels.shades.reserve(count);
  pixels.alphas.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const stbi_us* pixel = samples.get() + i * channels;
    pixels.shades.push_back(pixel[0] + pixel[1] + pixel[2]);
    pixels.alphas.push_back(pixel[3]);
  }
  return pixels;
}

}  // namespace

bool is_png(std::string_view content) { return content.starts_with(png_signature); }

Pixels decode(const ReadRequest& file) {
  if (is_png(file.content)) return decode_png(file);
  if (is_pgm(file.content)) return decode_pgm(file);
  if (file.content.starts_with("version https://git-lfs")) {
    throw Error(file.path + ": this is a Git LFS pointer, not the image itself",
                "run `git lfs pull` to fetch it");
  }
  throw Error(file.path + (file.content.empty() ? ": the file is empty"
                                                : ": this does not start as a PNG or PGM image"),
              "save the map as PNG or PGM, or copy it again, as binary");
}

}  // namespace navkiln::image
