#include <algorithm>
#include <charconv>
#include <cstdint>
#include <navkiln/kit/face_cutter.hpp>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>
#include <set>

#include "coordinates.hpp"
#include "material_files.hpp"
#include "part_names.hpp"
#include "scanner.hpp"

namespace navkiln {
namespace {

using obj::in_quotes;

constexpr const char* export_again = "if the file was cut short or edited, export it again";

// Whether the word is one of these keywords, in either case.
bool is_one_of(std::string_view word, const auto&... keywords) {
  return (kit::is_keyword(word, keywords) || ...);
}

bool is_numeric(std::string_view word) {
  return word.find_first_not_of("0123456789+-.,;/eE") == std::string_view::npos &&
         std::any_of(word.begin(), word.end(), obj::is_digit);
}

class Parser {
 public:
  Parser(const ReadRequest& request, Context& context)
      : request_(request), scanner_(request), context_(context) {}

  Scene parse() {
    for (auto word = scanner_.next_statement(); !word.empty(); word = scanner_.next_statement()) {
      read_statement(word);
      last_line_ = scanner_.line();
    }
    coordinates_.finish();
    require_faces();
    finish_faces();
    for (const std::string& names : libraries_) {
      obj::add_material_files(request_.path, names, scene_.files);
    }
    return std::move(scene_);
  }

 private:
  struct Face {
    std::size_t end = 0;  // in `corners_`
    std::size_t line = 0;
    PartId part;
  };

  void read_statement(std::string_view keyword) {
    if (is_one_of(keyword, "v")) {
      scene_.vertices.add(coordinates_.vertex());
    } else if (is_one_of(keyword, "f", "fo")) {
      read_face();
    } else if (is_one_of(keyword, "vt", "vn", "s", "l", "p")) {
      return;
    } else if (is_one_of(keyword, "mtllib")) {
      libraries_.insert(scanner_.name());
    } else if (is_one_of(keyword, "o")) {
      names_.set_object(scanner_.name());
    } else if (is_one_of(keyword, "g")) {
      names_.set_group(scanner_.name());
    } else if (is_one_of(keyword, "usemtl")) {
      names_.set_material(scanner_.name());
    } else {
      skip_statement(keyword);
    }
  }

  void skip_statement(std::string_view keyword) {
    if (std::any_of(keyword.begin(), keyword.end(), obj::is_control)) {
      scanner_.fail("this is binary data, not OBJ text", "export the level again as Wavefront OBJ");
    }
    // Skipping the remains of a vertex would shift every later index.
    if (is_numeric(keyword.substr(is_one_of(keyword.substr(0, 1), "v", "f") ? 1 : 0))) {
      scanner_.fail("a statement cannot start with " + in_quotes(keyword),
                    "write \"v X Y Z\" or \"f A B C\", and end a line with \\ to continue it");
    }
    if (is_one_of(keyword, "surf") && !has_free_form_) {
      has_free_form_ = true;
      context_.warn(scanner_.place(scanner_.line()) +
                    "free-form surfaces are left out; export them as polygons");
    }
  }

  void read_face() {
    const std::size_t line = scanner_.line();
    const std::size_t start = corners_.size();
    std::string_view first;
    std::string_view last;
    for (auto word = add_corner(); !word.empty(); word = add_corner()) {
      if (first.empty()) first = word;
      last = word;
    }
    if (const std::size_t count = corners_.size() - start; count < 3) {
      scanner_.fail("a face needs 3 corners or more, and this one has " + std::to_string(count),
                    export_again);
    }
    if (scanner_.at_end() &&
        std::count(last.begin(), last.end(), '/') < std::count(first.begin(), first.end(), '/')) {
      scanner_.fail("the file ends in the middle of the corner " + in_quotes(last), export_again);
    }
    has_faces_ = true;
    const PartId part = names_.part_for_face(scene_);
    const auto is_known = [&](VertexId vertex) { return scene_.vertices.holds(vertex); };
    if (request_.importing || !faces_.empty() || !std::ranges::all_of(corners_, is_known)) {
      faces_.push_back({corners_.size(), line, part});
      return;
    }
    cutter_.add(corners_, part);
    corners_.clear();
  }

  // Returns its word, which is empty at the end of the face. Most are a small index from 1 up.
  std::string_view add_corner() {
    std::uint32_t index = 0;
    std::string_view word = scanner_.next_word_if([&](const char* first, const char* last) {
      constexpr std::uint32_t most = 100'000'000;
      const char* at = first;
      for (; at != last && obj::is_digit(*at) && index < most; ++at)
        index = 10 * index + (*at - '0');
      if (index == 0 || index >= most) return first;
      while (at != last && (obj::is_digit(*at) || *at == '/')) ++at;
      return at;
    });
    if (!word.empty()) {
      corners_.emplace_back(index - 1);
    } else if (word = scanner_.next_word(); !word.empty()) {
      corners_.push_back(read_corner(word));
    }
    return word;
  }

  // A corner is "v", "v/vt", "v//vn" or "v/vt/vn". Only v matters, so the others need not exist.
  [[nodiscard]] VertexId read_corner(std::string_view word) const {
    const char* const end = word.data() + word.size();
    std::int64_t index = 0;
    const auto [rest, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, index);
    const auto in_index = [](char letter) {
      return obj::is_digit(letter) || letter == '/' || letter == '-' || letter == '+';
    };
    if (error != std::errc{} || index >= VertexId::none || (rest != end && *rest != '/') ||
        !std::all_of(rest, end, in_index)) {
      scanner_.fail(
          in_quotes(word) + " is not a vertex index",
          "a face's corners are whole numbers, like \"f 1 2 3\" or \"f 1/4/7 2/5/8 3/6/9\"");
    }
    if (index == 0) {
      scanner_.fail("a face names vertex 0",
                    "OBJ counts vertices from 1: add 1 to every index that the exporter writes");
    }
    const auto known = static_cast<std::int64_t>(scene_.vertices.size());
    if (index < -known) {
      scanner_.fail("a face names vertex " + std::to_string(index) + ", but only " +
                        std::to_string(known) + " come before it",
                    export_again);
    }
    return VertexId(static_cast<std::size_t>(index < 0 ? known + index : index - 1));
  }

  void require_faces() const {
    if (has_faces_) return;
    const std::string place = scanner_.place(last_line_);
    if (has_free_form_) {
      throw Error(place + "the file has free-form surfaces, but no faces",
                  "export the level as polygons, not as NURBS");
    }
    if (!scene_.vertices.empty()) {
      throw Error(place + "the file has vertices, but ends without any faces",
                  std::string("export surfaces, not points or lines; ") + export_again);
    }
    throw Error(place + "the file has no vertices and no faces",
                "check that it is a Wavefront OBJ, and that something was selected for export");
  }

  // A face may name vertices that follow it. From the first that does, all wait for the end.
  void finish_faces() {
    if (request_.importing) scene_.mesh.emplace();
    std::size_t start = 0;
    for (const Face& face : faces_) {
      const std::span<const VertexId> corners(corners_.data() + start, face.end - start);
      for (const VertexId vertex : corners) {
        if (scene_.vertices.holds(vertex)) continue;
        throw Error(scanner_.place(face.line) + "a face names vertex " +
                        std::to_string(vertex.value + 1) + ", but the file has only " +
                        std::to_string(scene_.vertices.size()),
                    export_again);
      }
      if (scene_.mesh) {
        scene_.mesh->faces.push_back(
            {.vertices = {corners.begin(), corners.end()}, .part = face.part});
      } else {
        cutter_.add(corners, face.part);
      }
      start = face.end;
    }
    if (scene_.mesh) finish_mesh(*scene_.mesh);
  }

  // The OBJ writer's first line names the up axis, and its materials are area types.
  void finish_mesh(FinishedMesh& mesh) {
    mesh.vertices = std::exchange(scene_.vertices, {});
    constexpr std::string_view own_header = "# A navigation mesh from navkiln. ";
    if (!request_.content.starts_with(own_header)) return;
    const bool z_is_up = request_.content.substr(own_header.size()).starts_with('Z');
    mesh.frame = Frame{z_is_up ? Frame::Up::z : Frame::Up::y};
    for (navkiln::Face& face : mesh.faces) {
      const std::vector<std::string>& names = scene_.parts[face.part].names;
      if (names.size() > 1) face.area = names[1];  // after the object's
    }
  }

  const ReadRequest& request_;
  obj::Scanner scanner_;
  obj::CoordinateReader coordinates_{scanner_};
  obj::PartNames names_;
  Context& context_;
  Scene scene_;
  kit::FaceCutter cutter_{scene_};
  std::vector<VertexId> corners_;
  std::vector<Face> faces_;          // that wait
  std::set<std::string> libraries_;  // what follows each `mtllib`
  std::size_t last_line_ = 1;
  bool has_faces_ = false;
  bool has_free_form_ = false;
};

class ObjReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "obj",
            .summary = "Wavefront OBJ: faces, with their object, group and material names",
            .extensions = {"obj"}};
  }

  // Looks for a vertex near the start.
  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    constexpr std::size_t start_size = 1 << 16;
    const ReadRequest start{.content = request.content.substr(0, start_size)};
    if (start.content.find('\0') != std::string_view::npos) return false;
    obj::Scanner scanner(start);
    for (auto word = scanner.next_statement(); !word.empty(); word = scanner.next_statement()) {
      int numbers = 0;
      while (is_one_of(word, "v") && obj::is_number(scanner.next_word())) ++numbers;
      if (numbers >= 3) return true;
    }
    return false;
  }

  Scene read(const ReadRequest& request, Context& context) const override {
    return Parser(request, context).parse();
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::ObjReader)
