#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <vector>

#include <navkiln/kit/bytes.hpp>
#include <navkiln/kit/face_cutter.hpp>
#include "formats.hpp"
#include "nodes.hpp"
#include "shared/text/named_files.hpp"
#include "shared/text/text.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

struct Type {
  std::string_view name;
  std::string_view sized_name;
  std::size_t size;
  double (*value)(const char* bytes);
};

template <class T>
constexpr Type type_of(std::string_view name, std::string_view sized_name) {
  return {name, sized_name, sizeof(T), number_at<T>};
}

constexpr std::array types{
    type_of<std::int8_t>("char", "int8"),    type_of<std::uint8_t>("uchar", "uint8"),
    type_of<std::int16_t>("short", "int16"), type_of<std::uint16_t>("ushort", "uint16"),
    type_of<std::int32_t>("int", "int32"),   type_of<std::uint32_t>("uint", "uint32"),
    type_of<float>("float", "float32"),      type_of<double>("double", "float64")};

struct Property {
  std::string_view name;
  const Type* type = nullptr;
  const Type* count_type = nullptr;  // only lists have one
};

struct Element {
  std::string_view name;
  std::size_t count = 0;
  std::vector<Property> properties;
};

class PlyFile {
 public:
  explicit PlyFile(const ReadRequest& request) : words_(request), bytes_(request.path, {}) {
    read_header(request.path);
    const std::size_t end = words_.position();
    const std::size_t body = end + (request.content.substr(end).starts_with("\r\n") ? 2 : 1);
    bytes_ = {request.path, request.content, std::min(body, request.content.size())};
  }

  Scene read() && {
    for (const Element& element : elements_) {
      within_ = fmt::format("the {} rows of \"{}\"", element.count, text::printable(element.name));
      if (element.properties.empty()) continue;
      for (std::size_t row = 0; row < element.count; ++row) read_row(element);
    }
    if (format_ == "ascii" ? !words_.next().empty() : bytes_.left() > 2) {
      fail("there are more rows than the header counts");
    }
    kit::FaceCutter cutter(scene_);
    for (std::size_t i = 1; i < face_ends_.size(); ++i) {
      const std::span face(corners_.data() + face_ends_[i - 1], corners_.data() + face_ends_[i]);
      if (face.size() >= 3) cutter.add(face, {});
    }
    return std::move(scene_);
  }

 private:
  void read_header(const std::string& path) {
    if (!kit::is_keyword(words_.next(), "ply")) words_.fail("a PLY file starts with \"ply\"");
    for (std::string_view word; (word = words_.next()) != "end_header"; words_.skip_line()) {
      if (word.empty()) words_.fail("the file ends within its header");
      if (word == "format") format_ = words_.next();
      if (word == "element") read_element();
      if (word == "property") read_property();
      if (word == "comment") read_comment(path);
    }
    words_.skip_line();
    if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian") {
      words_.fail("the header names no format that PLY has");
    }
    const auto vertices = std::find_if(elements_.begin(), elements_.end(),
                                       [](const Element& each) { return each.name == "vertex"; });
    for (const std::string_view axis : {"x", "y", "z"}) {
      if (vertices == elements_.end() ||
          std::none_of(vertices->properties.begin(), vertices->properties.end(),
                       [&](const Property& each) { return each.name == axis; })) {
        words_.fail(fmt::format("the header gives no vertex the property {}", axis));
      }
    }
    vertex_count_ = vertices->count;
  }

  // MeshLab names a texture in one.
  void read_comment(const std::string& path) {
    std::string_view rest = words_.skip_line();
    if (!kit::is_keyword(take_word(rest), "texturefile")) return;
    scene_.files.push_back(text::file_at_path(path, std::string(kit::trimmed(rest))).string());
  }

  void read_element() {
    const std::string_view name = words_.next();
    const double count = kit::parse_local_number(words_.next()).value_or(-1);
    if (!is_index(count, UINT32_MAX)) words_.fail("an element lacks its count");
    elements_.push_back({name, static_cast<std::size_t>(count)});
  }

  void read_property() {
    const auto type_named = [&](std::string_view name) {
      for (const Type& type : types) {
        if (name == type.name || name == type.sized_name) return &type;
      }
      words_.fail("a property has no type that PLY has");
    };
    if (elements_.empty()) words_.fail("a property comes before any element");
    Property& property = elements_.back().properties.emplace_back();
    const std::string_view first = words_.next();
    if (first == "list") property.count_type = type_named(words_.next());
    property.type = type_named(first == "list" ? words_.next() : first);
    property.name = words_.next();
  }

  void read_row(const Element& element) {
    Vec3 point;
    for (const Property& property : element.properties) {
      if (property.count_type != nullptr) {
        read_list(property, property.name.starts_with("vertex_ind") ? element.name : "");
        continue;
      }
      const double value = number(*property.type);
      if (property.name == "x") point.x = value;
      if (property.name == "y") point.y = value;
      if (property.name == "z") point.z = value;
    }
    if (element.name != "vertex") return;
    if (!is_finite(point)) fail("a coordinate is not a finite number");
    scene_.vertices.add(point);
  }

  // `kind` is the element's name, if the list is one of vertices.
  void read_list(const Property& property, std::string_view kind) {
    const double count = number(*property.count_type);
    if (!is_index(count, UINT32_MAX)) fail("a list's length is not a count");
    const bool is_strips = kind == "tristrips";
    std::vector<VertexId> strip;
    for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
      const double index = number(*property.type);
      if (kind == "face") {
        corners_.push_back(vertex(index));
      } else if (is_strips && (index == -1 || index == UINT32_MAX)) {
        strip.clear();
      } else if (is_strips) {
        extend(strip, vertex(index));
      }
    }
    if (kind == "face") face_ends_.push_back(corners_.size());
  }

  void extend(std::vector<VertexId>& strip, VertexId next) {
    strip.push_back(next);
    if (strip.size() < 3) return;
    for (const std::size_t i : strip_triangle(strip.size() - 3)) corners_.push_back(strip[i]);
    face_ends_.push_back(corners_.size());
  }

  [[nodiscard]] VertexId vertex(double index) const {
    if (!is_index(index, vertex_count_)) {
      fail(fmt::format("a face names vertex {}, but there are {}", index, vertex_count_));
    }
    return VertexId(static_cast<std::size_t>(index));
  }

  double number(const Type& type) {
    if (format_ == "ascii") {
      const std::string_view word = words_.next();
      if (const auto value = kit::parse_local_number(word)) return *value;
      fail((word.empty() ? "the file ends within " : "a word is not a number, in ") + within_);
    }
    std::string bytes(bytes_.take(type.size, within_));
    if (format_ == "binary_big_endian") std::reverse(bytes.begin(), bytes.end());
    return type.value(bytes.data());
  }

  [[noreturn]] void fail(const std::string& problem) const {
    if (format_ == "ascii") words_.fail(problem);
    bytes_.fail(problem);
  }

  Words words_;
  kit::ByteReader bytes_;
  std::string_view format_;
  std::vector<Element> elements_;
  std::size_t vertex_count_ = 0;
  std::string within_;  // for messages
  Scene scene_;
  std::vector<VertexId> corners_;  // faces wait here, since they may come before the vertices
  std::vector<std::size_t> face_ends_{0};
};

}  // namespace

Scene read_ply(const ReadRequest& request) { return PlyFile(request).read(); }

}  // namespace navkiln::models
