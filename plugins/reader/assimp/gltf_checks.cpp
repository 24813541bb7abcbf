// Finds out whether a glTF file is whole and can be read, and fetches its buffers.
#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/bytes.hpp"
#include "common/input_limits.hpp"
#include "common/text.hpp"
#include "source.hpp"
#include "words.hpp"

namespace navkiln::assimp {
namespace {

using Json = nlohmann::json;

const Json& list(const Json& parent, const char* key) {
  static const Json none = Json::array();
  return parent.contains(key) ? parent.at(key) : none;
}

// A count or an index. Any other number is taken as one that is too large.
std::uint64_t whole(const Json& number) {
  const auto value = number.get<double>();
  return value >= 0 && value < 0x1p63 ? static_cast<std::uint64_t>(value) : UINT64_MAX;
}

// Those that change only how a level looks, and the compression that Assimp undoes.
bool can_read(const std::string& extension) {
  return extension == "KHR_draco_mesh_compression" ||
         extension.find("_materials_") != std::string::npos ||
         extension.find("_texture_") != std::string::npos ||
         extension.find("_lights_") != std::string::npos;
}

void check_extensions(const Json& document, const std::string& path) {
  std::set<std::string> needed = list(document, "extensionsRequired");
  for (const Json& used : list(document, "extensionsUsed")) {
    // A file need not require it, though all but one of the instances would be lost.
    if (used == "EXT_mesh_gpu_instancing") needed.insert(used);
  }
  std::string names;
  for (const std::string& extension : needed) {
    if (!can_read(extension)) names += (names.empty() ? "" : " and ") + kit::printable(extension);
  }
  if (names.empty()) return;
  throw Error(fmt::format("{}: the file needs {}, which navkiln cannot read", path, names),
              "export the level again without compression, quantization or GPU instancing");
}

std::string unescaped(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += escape ? static_cast<char>(byte) : uri[i];
    if (escape) i += 2;
  }
  return name;
}

std::string read_buffer(const std::string& path, const std::string& uri, std::uint64_t size) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  std::error_code fault;
  std::filesystem::path file = folder / unescaped(uri);
  if (!std::filesystem::exists(file, fault)) file = folder / uri;
  const std::uintmax_t found = std::filesystem::file_size(file, fault);
  const std::string place = fmt::format("{}: its buffer {}", path, kit::printable(file.string()));
  if (fault) throw Error(place + " cannot be read: " + fault.message(), "copy it there too");
  if (found < size) {
    throw Error(fmt::format("{} ends at byte {} of {}", place, found, size), "copy it again");
  }
  if (size > kit::largest_file_mb << 20) {
    throw Error(fmt::format("{} is over the limit of {} MB", place, kit::largest_file_mb),
                "export the level without its textures, or in parts");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Error(place + " cannot be read", "check its permissions");
  }
  return bytes;
}

// Level by level, since Assimp recurses into all of it.
void check_nesting(const Json& document, const std::string& path) {
  std::vector<const Json*> level{&document};
  for (std::size_t depth = 1; !level.empty(); ++depth) {
    if (depth > kit::deepest_json) {
      throw Error(fmt::format("{}: the JSON is nested over {} deep", path, kit::deepest_json),
                  "export the level again, without custom properties");
    }
    for (const Json* parent : std::exchange(level, {})) {
      for (const Json& child : *parent) {
        if (child.is_structured()) level.push_back(&child);
      }
    }
  }
}

// Assimp itself refuses a node that has two parents, or is its own ancestor.
void check_node_depth(const Json& nodes, const std::string& path) {
  std::set<std::size_t> children;
  for (const Json& node : nodes) {
    for (const Json& child : list(node, "children")) children.insert(whole(child));
  }
  std::vector<std::size_t> level;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!children.contains(node)) level.push_back(node);
  }
  for (std::size_t depth = 1; !level.empty(); ++depth) {
    require_shallow_node(depth, path);
    for (const std::size_t parent : std::exchange(level, {})) {
      for (const Json& child : list(nodes.at(parent), "children")) {
        if (children.erase(whole(child)) != 0) level.push_back(whole(child));
      }
    }
  }
}

Source source_of(const Json& document, const ReadRequest& request, const char* format) {
  Source source{request.path, format, request.content};
  source.convention.up = 'y';
  try {
    check_nesting(document, request.path);
    check_node_depth(list(document, "nodes"), request.path);
    check_extensions(document, request.path);
    for (const Json& buffer : list(document, "buffers")) {
      const std::string uri = buffer.value("uri", "");
      if (uri.empty() || uri.starts_with("data:")) continue;
      source.buffers[uri] = read_buffer(request.path, uri, whole(buffer.at("byteLength")));
    }
    for (const Json& mesh : list(document, "meshes")) {
      source.mesh_names.insert(mesh.value("name", ""));
    }
  } catch (const Json::exception& fault) {
    throw Error(
        fmt::format("{}: its nodes, extensions, buffers or meshes are not as glTF has them: {}",
                    request.path, kit::printable(fault.what())),
        "export the level again");
  }
  return source;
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

}  // namespace

Source check_gltf(const ReadRequest& request) {
  const Json document = parse(request.content, [&](std::size_t offset) {
    fail_on_line(request, offset, "the JSON breaks off here");
  });
  return source_of(document, request, "gltf");
}

Source check_glb(const ReadRequest& request) {
  kit::ByteReader file(request.path, request.content);
  if (file.take(4, "the header") != "glTF") file.fail("a GLB file starts with \"glTF\"");
  if (const auto version = file.read<std::uint32_t>("the header"); version != 2) {
    throw Error(fmt::format("{}: byte 4: this is GLB version {}", request.path, version),
                "export the level as glTF 2.0");
  }
  const std::size_t size = file.read<std::uint32_t>("the header");
  const auto chunk = [&](const char* what) {
    const auto length = file.read<std::uint32_t>(what);
    file.take(4, what);
    return file.take(length, what);
  };
  const std::string_view text = chunk("the JSON chunk");
  const std::size_t text_start = file.position() - text.size();
  while (file.position() < size) chunk("the binary chunk");
  const Json document = parse(text, [&](std::size_t offset) {
    kit::ByteReader(request.path, request.content, text_start + offset)
        .fail("the JSON breaks off here");
  });
  return source_of(document, request, "glb");
}

}  // namespace navkiln::assimp
