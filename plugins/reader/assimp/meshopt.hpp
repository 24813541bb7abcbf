#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace navkiln::models {

// A buffer view under EXT_meshopt_compression or KHR_meshopt_compression.
struct MeshoptStream {
  std::string_view bytes;
  std::string mode;
  std::string filter;
  std::size_t count = 0;
  std::size_t stride = 0;

  // Whether the extension allows these together, and so few bytes can hold so many elements.
  [[nodiscard]] bool is_valid() const;

  // Of the attribute codec. Debian 12's meshoptimizer decodes only version 0.
  [[nodiscard]] bool is_version_1() const;

  // Of a valid stream. Nothing if its bytes are damaged, or too new for the library.
  [[nodiscard]] std::optional<std::string> decode() const;
};

}  // namespace navkiln::models
