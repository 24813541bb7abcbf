#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>

#include "shared/text/text.hpp"

namespace navkiln {
namespace {

// The format is words between white space of any kind. A "#" starts a comment.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  // Empty at the end.
  std::string_view next() {
    constexpr std::string_view ends = " \t\r\n\f\v\x1a#";
    std::size_t line = line_;
    while (!rest_.empty() && ends.find(rest_.front()) != std::string_view::npos) {
      if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) ++line;
      take(rest_.front() == '#' ? rest_.find_first_of("\r\n") : 1);
    }
    if (!rest_.empty()) line_ = line;
    return take(rest_.find_first_of(ends));
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

bool starts_as_mesh(Words& words) { return kit::is_keyword(words.next(), "mesh"); }

class Parser {
 public:
  explicit Parser(const ReadRequest& request) : request_(request), words_(request.content) {}

  FinishedMesh parse() && {
    if (!starts_as_mesh(words_)) {
      fail(words_.line(), "this is no Polyanya mesh, which starts with the word \"mesh\"",
           "other programs use the extension too: export the mesh as OBJ");
    }
    constexpr std::int64_t most = INT32_MAX;
    version_ = integer("the version", 1, 3);
    vertex_count_ = integer("the number of vertices", 0, most);
    polygon_count_ = integer("the number of polygons", 0, most);
    for (std::int64_t i = 0; i < vertex_count_; ++i) read_vertex();
    for (std::int64_t i = 0; i < polygon_count_; ++i) read_polygon();
    if (!words_.next().empty()) {
      fail(words_.line(), fmt::format("there is more after the {} polygons", polygon_count_),
           "check the counts at the start of the file");
    }
    if (const auto doubt = marks_.doubt())
      fail(doubt->line, doubt->problem, kit::DecimalMarks::remedy);
    for (std::size_t i = 0; i < polygons_.size(); ++i) add_face(i);
    return std::move(mesh_);
  }

 private:
  using PolygonIndex = Id<struct FilePolygonTag>;

  struct FilePolygon {
    std::size_t line = 0;
    bool walkable = true;
    std::vector<VertexId> vertices;
    std::vector<PolygonIndex> neighbours;  // across the edge from each vertex to the next
    std::vector<bool> walls;
  };

  [[noreturn]] void fail(
      std::size_t line, const std::string& problem,
      const std::string& remedy = "if the file was cut short or edited, export it again") const {
    throw Error(fmt::format("{}:{}: {}", request_.path, line, problem), remedy);
  }

  double number(std::string_view role) {
    constexpr std::size_t longest_shown = 40;
    const std::string_view word = words_.next();
    if (word.empty()) fail(words_.line(), fmt::format("the file ends where {} should be", role));
    const std::optional<double> value = kit::parse_local_number(word);
    if (value && std::isfinite(*value)) {
      marks_.notice(word, words_.line());
      return *value;
    }
    fail(words_.line(), fmt::format("expected {}, not \"{}\"", role,
                                    text::printable(word.substr(0, longest_shown))));
  }

  std::int64_t integer(std::string_view role, std::int64_t least, std::int64_t most) {
    const double value = number(role);
    if (value != std::floor(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most)) {
      fail(words_.line(),
           fmt::format("expected {}, from {} to {}, not {}", role, least, most, value));
    }
    return static_cast<std::int64_t>(value);
  }

  void read_vertex() {
    const double x = number("a vertex's x");
    const double y = number("a vertex's y");
    mesh_.vertices.add({x, 0, y});
    if (version_ == 3) return;
    for (auto left = integer("the number of polygons at a vertex", 0, INT32_MAX); left > 0;
         --left) {
      integer("a polygon at a vertex", -1, polygon_count_ - 1);
    }
  }

  void read_polygon() {
    const std::int64_t base = version_ == 3 ? 1 : 0;
    FilePolygon& polygon = polygons_.emplace_back();
    polygon.walkable = version_ < 3 || integer("whether a polygon is walkable", 0, 1) == 1;
    const std::int64_t corners = integer("a polygon's number of corners", 3, INT32_MAX);
    polygon.line = words_.line();
    for (std::int64_t i = 0; i < corners; ++i) {
      polygon.vertices.emplace_back(integer("a vertex", base, vertex_count_ - 1 + base) - base);
    }
    for (std::int64_t i = 0; i < corners; ++i) {
      const std::int64_t other =
          integer("a neighbour", version_ == 3 ? -polygon_count_ : -1, polygon_count_ - 1 + base);
      polygon.walls.push_back(other < base);
      polygon.neighbours.push_back(other < base ? PolygonIndex() : PolygonIndex(other - base));
    }
    if (version_ == 1) return;
    std::rotate(polygon.walls.begin(), polygon.walls.begin() + 1, polygon.walls.end());
    std::rotate(polygon.neighbours.begin(), polygon.neighbours.begin() + 1,
                polygon.neighbours.end());
  }

  // This also finds a file that is cut in its last number.
  void check_neighbour(const FilePolygon& polygon, std::size_t edge) const {
    const std::vector<VertexId>& theirs = polygons_[polygon.neighbours[edge].value].vertices;
    for (const std::size_t end : {edge, (edge + 1) % polygon.vertices.size()}) {
      const auto is_there = [&](VertexId vertex) {
        return mesh_.vertices[vertex] == mesh_.vertices[polygon.vertices[end]];
      };
      if (std::any_of(theirs.begin(), theirs.end(), is_there)) continue;
      fail(polygon.line, "a neighbour of this polygon does not have the edge between them",
           fmt::format("check that the file is whole, and of version {}", version_));
    }
  }

  // What is counter-clockwise in the file's plane faces down once its y is Z, so rings are
  // reversed.
  void add_face(std::size_t index) {
    const FilePolygon& polygon = polygons_[index];
    Face face{.vertices = polygon.vertices, .walls = polygon.walls};
    for (std::size_t edge = 0; edge < face.walls.size(); ++edge) {
      if (face.walls[edge]) continue;
      check_neighbour(polygon, edge);
      face.walls[edge] = !polygons_[polygon.neighbours[edge].value].walkable;
    }
    if (!polygon.walkable) return;
    std::reverse(face.vertices.begin() + 1, face.vertices.end());
    std::reverse(face.walls.begin(), face.walls.end());
    mesh_.faces.push_back(std::move(face));
  }

  const ReadRequest& request_;
  Words words_;
  kit::DecimalMarks marks_;
  std::int64_t version_ = 0;
  std::int64_t vertex_count_ = 0;
  std::int64_t polygon_count_ = 0;
  std::vector<FilePolygon> polygons_;
  FinishedMesh mesh_{.welded = true, .frame = Frame{}};
};

class PolyanyaReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "polyanya",
            .summary = "A finished, flat mesh in Polyanya's format, versions 1 to 3",
            .extensions = {"mesh"}};
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    Words words(request.content.substr(0, 1 << 16));
    return starts_as_mesh(words);
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    return {.mesh = Parser(request).parse()};
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::PolyanyaReader)
