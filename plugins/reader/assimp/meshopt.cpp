#include "meshopt.hpp"

#include <meshoptimizer.h>

namespace navkiln::models {

bool MeshoptStream::is_valid() const {
  constexpr std::size_t best_ratio = 1024;  // one control byte for 256 channels that do not change
  if (stride == 0 || count > bytes.size() * best_ratio / stride) return false;
  if (mode == "TRIANGLES" || mode == "INDICES") {
    return filter == "NONE" && (stride == 2 || stride == 4) &&
           (mode == "INDICES" || count % 3 == 0);
  }
  if (mode != "ATTRIBUTES" || stride % 4 != 0 || stride > 256) return false;
  if (filter == "OCTAHEDRAL" || filter == "COLOR") return stride <= 8;
  return filter == "QUATERNION" ? stride == 8 : filter == "NONE" || filter == "EXPONENTIAL";
}

bool MeshoptStream::is_version_1() const {
  return mode == "ATTRIBUTES" && bytes.starts_with('\xA1');
}

// The filter COLOR is not undone, since colours are not read.
std::optional<std::string> MeshoptStream::decode() const {
  std::string out(count * stride, '\0');
  const auto by_library =
      [&](int (*function)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t)) {
        const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
        return function(out.data(), count, stride, source, bytes.size()) == 0;
      };
  const bool whole = mode == "TRIANGLES" ? by_library(meshopt_decodeIndexBuffer)
                     : mode == "INDICES" ? by_library(meshopt_decodeIndexSequence)
                                         : by_library(meshopt_decodeVertexBuffer);
  if (!whole) return std::nullopt;
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(out.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out.data(), count, stride);
  return out;
}

}  // namespace navkiln::models
