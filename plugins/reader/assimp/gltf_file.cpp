#include "gltf_file.hpp"

#include <fmt/core.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <filesystem>
#include <fstream>

#include <navkiln/kit/bytes.hpp>
#include "meshopt.hpp"
#include "shared/text/named_files.hpp"
#include "shared/text/text.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

namespace fs = std::filesystem;

const Json& meshopt_of(const Json& object) {
  const Json& ratified = extension(object, "KHR_meshopt_compression");
  return ratified.is_null() ? extension(object, "EXT_meshopt_compression") : ratified;
}

std::size_t offset_of(const Json& object) { return whole(object.value("byteOffset", Json(0))); }

// Those that are read, and those that change only how a level looks or moves.
bool can_read(const std::string& name) {
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  return name == draco_extension || name == "KHR_mesh_quantization" ||
         name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression" ||
         name == "EXT_mesh_gpu_instancing" || has("_materials_") || has("_texture_") ||
         has("_lights_") || has("_animation_") || has("_technique");
}

// `fail` is given the offset of a fault.
template <class Fail>
Json parse(std::string_view text, const Fail& fail) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& fault) {
    fail(std::min(fault.byte, text.size()));
  } catch (const Json::out_of_range&) {
    fail(0);
  }
  return {};
}

// Level by level, since copying or comparing a value recurses into all of it.
void check_nesting(const Json& document, const std::string& path) {
  std::vector<const Json*> level{&document};
  for (std::size_t depth = 1; !level.empty(); ++depth) {
    if (depth > text::deepest_json) {
      throw Error(fmt::format("{}: the JSON is nested over {} deep", path, text::deepest_json),
                  "export the level again, without custom properties");
    }
    for (const Json* parent : std::exchange(level, {})) {
      for (const Json& child : *parent) {
        if (child.is_structured()) level.push_back(&child);
      }
    }
  }
}

std::string buffer_place(const std::string& level, const fs::path& file) {
  return fmt::format("{}: its buffer {}", level, text::printable(file.string()));
}

void check_buffer_file(const std::string& level, const fs::path& file, std::size_t size) {
  std::error_code fault;
  const std::uintmax_t found = fs::file_size(file, fault);
  const std::string place = buffer_place(level, file);
  if (fault) throw Error(place + " cannot be read: " + fault.message(), "copy it there too");
  if (found < size) {
    throw Error(fmt::format("{} ends at byte {} of {}", place, found, size), "copy it again");
  }
  if (size > text::largest_file_mb << 20) {
    throw Error(fmt::format("{} is over the limit of {} MB", place, text::largest_file_mb),
                "export the level without its textures, or in parts");
  }
}

std::optional<std::string> from_base64(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Decoder =
      iterators::transform_width<iterators::binary_from_base64<std::string_view::iterator>, 8, 6>;
  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 6 / 8, '\0');
  try {
    Decoder decoder(text.begin());
    for (char& byte : bytes) {
      byte = static_cast<char>(*decoder);
      ++decoder;
    }
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace

const Json& member(const Json& parent, const char* key) {
  static const Json none;
  const auto found = parent.find(key);
  return found == parent.end() ? none : *found;
}

const Json& extension(const Json& parent, const char* name) {
  return member(member(parent, "extensions"), name);
}

std::size_t whole(const Json& number) {
  const auto value = number.get<double>();
  return is_index(value, 0x1p48) ? static_cast<std::size_t>(value) : std::size_t{1} << 48;
}

GltfFile::GltfFile(const ReadRequest& request, bool is_binary)
    : request_(request), budget_(request.path), size_(request.content.size()) {
  if (is_binary) {
    parse_glb();
  } else {
    document_ = parse(request.content, [&](std::size_t offset) {
      fail_on_line(request, offset, "the JSON breaks off here");
    });
  }
  check_nesting(document_, request.path);
  if (list("meshes").is_object()) {
    throw Error(request.path + ": this is glTF 1", "export the level as glTF 2.0");
  }
  blaming_json([&] {
    check_extensions();
    find_files();
  });
}

void GltfFile::parse_glb() {
  kit::ByteReader file(request_.path, request_.content);
  if (file.take(4, "the header") != "glTF") file.fail("a GLB file starts with \"glTF\"");
  if (const auto version = file.read<std::uint32_t>("the header"); version != 2) {
    throw Error(fmt::format("{}: byte 4: this is GLB version {}", request_.path, version),
                "export the level as glTF 2.0");
  }
  const std::size_t size = file.read<std::uint32_t>("the header");
  const auto chunk = [&](const char* what) {
    const auto length = file.read<std::uint32_t>(what);
    const std::string_view type = file.take(4, what);
    const std::string_view data = file.take(length, what);
    if (type.starts_with("BIN") && !binary_chunk_) binary_chunk_ = data;
    return data;
  };
  const std::string_view text = chunk("the JSON chunk");
  const std::size_t text_start = file.position() - text.size();
  while (file.position() < size) chunk("the binary chunk");
  document_ = parse(text, [&](std::size_t offset) {
    kit::ByteReader(request_.path, request_.content, text_start + offset)
        .fail("the JSON breaks off here");
  });
}

void GltfFile::check_extensions() const {
  std::string names;
  for (const Json& required : list("extensionsRequired")) {
    const auto& name = required.get_ref<const std::string&>();
    if (!can_read(name)) names += (names.empty() ? "" : " and ") + text::printable(name);
  }
  if (names.empty()) return;
  throw Error(fmt::format("{}: the file needs {}, which navkiln cannot read", request_.path, names),
              "export the level again without it");
}

// A buffer that only stands in for compressed views is never read, and need not be there.
void GltfFile::find_files() {
  for (const char* kind : {"buffers", "images"}) {
    for (const Json& object : list(kind)) {
      const std::string uri = object.value("uri", "");
      if (uri.empty() || uri.starts_with("data:")) continue;
      const fs::path file = text::file_at_uri(request_.path, uri);
      named_files_.push_back(file.string());
      if (std::string_view(kind) == "images" || member(meshopt_of(object), "fallback") == true) {
        continue;
      }
      check_buffer_file(request_.path, file, whole(object.at("byteLength")));
      size_ += whole(object.at("byteLength"));
    }
  }
}

const Json& GltfFile::item(const char* list_name, const Json& index) const {
  const Json& items = list(list_name);
  if (whole(index) >= items.size()) {
    fail(fmt::format("it names {}[{}], but there are {}", list_name, index.dump(), items.size()));
  }
  return items.at(whole(index));
}

void GltfFile::fail(const std::string& problem, const std::string& remedy) const {
  const std::string place =
      place_.list == nullptr ? "" : fmt::format("{}[{}]: ", place_.list, place_.index);
  throw Error(fmt::format("{}: {}{}", request_.path, place, text::printable(problem)), remedy);
}

std::string GltfFile::load_buffer(const Json& described) {
  const auto& uri = described.at("uri").get_ref<const std::string&>();
  if (uri.starts_with("data:")) {
    auto bytes = from_base64(std::string_view(uri).substr(uri.find(',') + 1));
    if (!bytes) fail("its data is not base64");
    return std::move(*bytes);
  }
  const fs::path file = text::file_at_uri(request_.path, uri);
  const std::size_t size = whole(described.at("byteLength"));
  check_buffer_file(request_.path, file, size);
  budget_.add_bytes(static_cast<double>(size));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Error(buffer_place(request_.path, file) + " cannot be read", "check its permissions");
  }
  return bytes;
}

std::string_view GltfFile::buffer(const Json& index) {
  const Json& described = item("buffers", index);
  return within("buffers", whole(index), [&]() -> std::string_view {
    if (!described.contains("uri")) {
      if (whole(index) != 0 || !binary_chunk_) fail("it has no data");
      return *binary_chunk_;
    }
    if (!buffers_.contains(whole(index))) buffers_[whole(index)] = load_buffer(described);
    return buffers_[whole(index)];
  });
}

std::string_view GltfFile::slice(const Json& range) {
  const std::string_view bytes = buffer(range.at("buffer"));
  const std::size_t end = offset_of(range) + whole(range.at("byteLength"));
  if (end > bytes.size()) {
    fail(fmt::format("it ends at byte {} of a buffer of {}", end, bytes.size()));
  }
  return bytes.substr(0, end).substr(offset_of(range));
}

std::string GltfFile::decompress(const Json& compressed) {
  const MeshoptStream stream{.bytes = slice(compressed),
                             .mode = compressed.at("mode").get<std::string>(),
                             .filter = compressed.value("filter", "NONE"),
                             .count = whole(compressed.at("count")),
                             .stride = whole(compressed.at("byteStride"))};
  if (!stream.is_valid()) {
    fail(
        fmt::format("meshopt compression in mode {} with filter {} cannot hold {} elements of {} "
                    "bytes in {}",
                    stream.mode, stream.filter, stream.count, stream.stride, stream.bytes.size()));
  }
  budget_.add_bytes(static_cast<double>(stream.count * stream.stride));
  std::optional<std::string> bytes = stream.decode();
  if (!bytes && stream.is_version_1()) {
    fail("it has version 1 of meshopt compression, which this build's meshoptimizer cannot decode",
         "export the level with EXT_meshopt_compression, which is version 0, or without "
         "compression");
  }
  if (!bytes) fail("its meshopt compression cannot be undone");
  return std::move(*bytes);
}

std::string_view GltfFile::view(const Json& index) {
  const Json& described = item("bufferViews", index);
  return within("bufferViews", whole(index), [&]() -> std::string_view {
    const Json& compressed = meshopt_of(described);
    if (compressed.is_null()) return slice(described);
    if (!decompressed_.contains(whole(index))) decompressed_[whole(index)] = decompress(compressed);
    return decompressed_[whole(index)];
  });
}

const Component* GltfFile::component(const Json& described) const {
  const auto* found =
      std::ranges::find(components, whole(described.at("componentType")), &Component::code);
  if (found == components.end()) fail("its componentType is unknown");
  return found;
}

// Sets `first` and `stride`.
void GltfFile::locate(Accessor& accessor, const Json& where) {
  const Json& index = where.at("bufferView");
  const std::string_view bytes = view(index);
  const std::size_t size = accessor.width * accessor.component->size;
  const std::size_t stride = whole(item("bufferViews", index).value("byteStride", Json(0)));
  accessor.stride = stride == 0 ? size : stride;
  if (accessor.stride < size) fail("its elements are longer than its view's byteStride");
  if (accessor.count == 0) return;
  const std::size_t first_end = offset_of(where) + size;
  if (first_end > bytes.size() ||
      accessor.count - 1 > (bytes.size() - first_end) / accessor.stride) {
    fail(fmt::format("its {} elements do not fit in a view of {} bytes", accessor.count,
                     bytes.size()));
  }
  accessor.first = bytes.data() + offset_of(where);
}

Accessor GltfFile::make_accessor(const Json& described) {
  static const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto width = widths.find(described.at("type").get<std::string>());
  if (width == widths.end()) fail("its type does not suit its use");
  Accessor accessor{.count = whole(described.at("count")),
                    .width = width->second,
                    .component = component(described),
                    .normalized = described.value("normalized", false)};
  if (described.contains("bufferView")) locate(accessor, described);

  const Json& sparse = member(described, "sparse");
  if (sparse.is_null()) return accessor;
  const std::size_t count = whole(sparse.at("count"));
  Accessor indices{.count = count, .width = 1, .component = component(sparse.at("indices"))};
  Accessor values{.count = count, .width = accessor.width, .component = accessor.component};
  locate(indices, sparse.at("indices"));
  locate(values, sparse.at("values"));
  constexpr double entry_bytes = 48;
  budget_.add_bytes(entry_bytes * static_cast<double>(count));
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_index(indices.at(i), accessor.count)) fail("a sparse index is past its last element");
    accessor.sparse[static_cast<std::size_t>(indices.at(i))] = values.first + i * values.stride;
  }
  return accessor;
}

const Accessor& GltfFile::accessor(const Json& index) {
  const Json& described = item("accessors", index);
  if (!accessors_.contains(whole(index))) {
    accessors_[whole(index)] =
        within("accessors", whole(index), [&] { return make_accessor(described); });
  }
  return accessors_[whole(index)];
}

}  // namespace navkiln::models
