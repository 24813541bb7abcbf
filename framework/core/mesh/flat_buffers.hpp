#pragma once

#include <flatbuffers/flatbuffers.h>

#include <bit>
#include <cstring>
#include <navkiln/error.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Whole arrays into and out of FlatBuffers, and buffers that are safe to read.
namespace navkiln {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

// The schemas' structs have the layout of ours, without padding, so arrays are copied whole.
static_assert(std::endian::native == std::endian::little);
template <class Stored, class Item>
constexpr bool same_layout = sizeof(Stored) == sizeof(Item) && std::is_trivially_copyable_v<Item>;

// The builder itself only asserts. The margin is for tables and padding.
inline void require_room(const FlatBufferBuilder& builder, std::size_t bytes) {
  constexpr std::size_t margin = 1 << 20;
  if (builder.GetSize() + bytes + margin < FLATBUFFERS_MAX_BUFFER_SIZE) return;
  throw Error("one tile takes more than the format's 2 GB", "bake it with a smaller grid.tile");
}

template <class Stored, class Item, class Allocator>
auto store(FlatBufferBuilder& builder, const std::vector<Item, Allocator>& items) {
  static_assert(same_layout<Stored, Item>);
  require_room(builder, items.size() * sizeof(Item));
  Stored* target = nullptr;
  const auto stored = [&] {
    if constexpr (std::is_scalar_v<Stored>) {
      return builder.CreateUninitializedVector(items.size(), &target);
    } else {
      return builder.CreateUninitializedVectorOfStructs(items.size(), &target);
    }
  }();
  if (!items.empty()) {
    std::memcpy(static_cast<void*>(target), items.data(), items.size() * sizeof(Item));
  }
  return stored;
}

// The verifier lets an array's items be misaligned, so they are never read in place.
template <class Stored, class Item, class Allocator>
void fetch(const flatbuffers::Vector<Stored>& stored, std::vector<Item, Allocator>& items) {
  static_assert(same_layout<std::remove_pointer_t<Stored>, Item>);
  items.resize(stored.size());
  if (items.empty()) return;
  std::memcpy(static_cast<void*>(items.data()), stored.Data(), items.size() * sizeof(Item));
}

inline std::vector<std::string> fetch(
    const flatbuffers::Vector<Offset<flatbuffers::String>>& stored) {
  std::vector<std::string> texts;
  for (const flatbuffers::String* text : stored) texts.push_back(text->str());
  return texts;
}

template <class Root>
std::string finished(FlatBufferBuilder& builder, Offset<Root> root) {
  builder.TrackMinAlign(16);  // it may have taken the 12 bytes of a struct for an alignment
  builder.Finish(root);
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

// `bytes` must start at a multiple of 8. Throws `Error` if they do not fit the schema.
template <class Root>
const Root& verified(std::string_view bytes) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    throw Error("it is larger than the format allows");
  }
  // A table and the offset to it take 8 bytes, unless tables are shared.
  constexpr flatbuffers::uoffset_t deepest = 64;
  const auto most_tables = static_cast<flatbuffers::uoffset_t>(bytes.size() / 8);
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                 deepest, most_tables);
  if (!verifier.VerifyBuffer<Root>(nullptr)) throw Error("its tables do not fit the schema");
  return *flatbuffers::GetRoot<Root>(bytes.data());
}

}  // namespace navkiln
