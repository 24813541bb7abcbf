#include "meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace navkiln::models {
namespace {

// Version 1 of the attribute codec, after appendix A of KHR_meshopt_compression. The library reads
// it from 0.23 on, which is newer than Debian 12's.
class AttributeDecoder {
 public:
  static constexpr char mark = '\xA1';

  explicit AttributeDecoder(const MeshoptStream& stream)
      : stream_(stream), stride_(stream.stride), channels_(stride_ / 4) {}

  bool decode(char* out) {
    const std::size_t tail_size = stride_ + channels_;
    const std::size_t padded = std::max<std::size_t>(tail_size, 24);
    if (stream_.bytes.size() < 1 + padded) return false;
    body_ = stream_.bytes.substr(1, stream_.bytes.size() - 1 - padded);
    const std::string_view tail = stream_.bytes.substr(stream_.bytes.size() - tail_size);
    std::vector<std::uint32_t> values(channels_);
    std::memcpy(values.data(), tail.data(), stride_);

    const std::size_t block = std::min<std::size_t>(8192 / stride_ / 16 * 16, 256);
    for (std::size_t first = 0; first < stream_.count && !damaged_; first += block) {
      const std::size_t count = std::min(block, stream_.count - first);
      std::vector<unsigned> controls(channels_);
      for (unsigned& control : controls) control = next();
      for (std::size_t channel = 0; channel < channels_; ++channel) {
        const Deltas deltas = read_channel(controls[channel], count);
        const auto mode = static_cast<std::uint8_t>(tail[stride_ + channel]);
        for (std::size_t i = 0; i < count; ++i) {
          values[channel] = advanced(values[channel], deltas[i], mode);
          std::memcpy(out + (first + i) * stride_ + 4 * channel, &values[channel], 4);
        }
      }
    }
    return !damaged_ && body_.empty();
  }

 private:
  using Deltas = std::array<std::uint32_t, 256>;
  using Group = std::array<unsigned, 16>;

  unsigned next() {
    damaged_ = damaged_ || body_.empty();
    if (damaged_) return 0;
    const auto byte = static_cast<std::uint8_t>(body_.front());
    body_.remove_prefix(1);
    return byte;
  }

  // A channel is four bytes of each element. They are stored one byte position after another.
  Deltas read_channel(unsigned controls, std::size_t count) {
    constexpr unsigned all_zero = 2;
    constexpr unsigned literal = 3;
    Deltas deltas{};
    for (unsigned byte = 0; byte < 4; ++byte) {
      const unsigned control = controls >> 2 * byte & 3;
      if (control == literal) {
        for (std::size_t i = 0; i < count; ++i) deltas[i] |= next() << 8 * byte;
      } else if (control != all_zero) {
        read_groups(control, (count + 15) / 16, 8 * byte, deltas);
      }
    }
    return deltas;
  }

  void read_groups(unsigned control, std::size_t groups, unsigned shift, Deltas& deltas) {
    constexpr std::array<unsigned, 5> widths{0, 1, 2, 4, 8};
    std::uint32_t header = 0;
    for (std::size_t i = 0; 4 * i < groups; ++i) header |= next() << 8 * i;
    for (std::size_t i = 0; i < groups; ++i) {
      const Group group = read_group(widths[control + (header >> 2 * i & 3)]);
      for (std::size_t j = 0; j < group.size(); ++j) deltas[16 * i + j] |= group[j] << shift;
    }
  }

  // A delta with all bits set stands for a whole byte that follows the group.
  Group read_group(unsigned bits) {
    Group group{};
    if (bits == 0) return group;
    const unsigned sentinel = (1U << bits) - 1;
    unsigned byte = 0;
    for (unsigned i = 0; i < group.size(); ++i) {
      const unsigned used = i * bits % 8;
      if (used == 0) byte = next();
      group[i] = byte >> (bits == 1 ? used : 8 - bits - used) & sentinel;
    }
    for (unsigned& delta : group) {
      if (bits < 8 && delta == sentinel) delta = next();
    }
    return group;
  }

  // Modes 0 and 1 add zigzag deltas to lanes of one and two bytes. Mode 2 is a rotated XOR.
  std::uint32_t advanced(std::uint32_t value, std::uint32_t delta, unsigned mode) {
    if (mode % 16 == 2) return value ^ std::rotr(delta, static_cast<int>(mode / 16));
    damaged_ = damaged_ || mode > 1;
    const unsigned bits = mode == 0 ? 8 : 16;
    const std::uint32_t mask = (1U << bits) - 1;
    std::uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
      const std::uint32_t zigzag = delta >> shift & mask;
      const std::uint32_t step = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
      sum |= (((value >> shift) + step) & mask) << shift;
    }
    return sum;
  }

  const MeshoptStream& stream_;
  std::size_t stride_;
  std::size_t channels_;
  std::string_view body_;  // what is left of it
  bool damaged_ = false;
};

}  // namespace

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
                     : bytes.starts_with(AttributeDecoder::mark)
                         ? AttributeDecoder(*this).decode(out.data())
                         : by_library(meshopt_decodeVertexBuffer);
  if (!whole) return std::nullopt;
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(out.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out.data(), count, stride);
  return out;
}

}  // namespace navkiln::models
