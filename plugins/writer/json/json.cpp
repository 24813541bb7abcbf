#include <navkiln/stages/writer.hpp>
#include <string>

#include "shared/text/text.hpp"

namespace navkiln {
namespace {

// Written straight into the text, a vertex or polygon to a line: a tree of JSON values would take
// many times the memory of a large mesh.
class Document {
 public:
  explicit Document(const WriteRequest& request) : request_(request), mesh_(request.mesh) {}

  std::string write() {
    text_ = request_.frame.up == Frame::Up::y ? "{\n\"up\": \"y\"" : "{\n\"up\": \"z\"";
    agent(mesh_.agent);
    text_ += ",\n\"vertices\": ";
    lines(mesh_.vertices, [&](Vec3 vertex) { point(vertex); });
    text_ += ",\n\"polygons\": ";
    lines(mesh_.polygons.ids(), [&](PolygonId id) { polygon(id); });
    if (!mesh_.links.empty()) {
      text_ += ",\n\"links\": ";
      lines(mesh_.links, [&](const Link& each) { link(each); });
    }
    if (!request_.routes.empty()) {
      text_ += ",\n\"routes\": ";
      lines(request_.routes, [&](const std::vector<Vec3>& route) { points(route); });
    }
    text_ += "\n}\n";
    return std::move(text_);
  }

 private:
  void agent(const Agent& who) {
    text_ += ",\n\"agent\": {\"name\": ";
    name(who.name);
    member("radius", who.radius);
    member("height", who.height);
    member("climb", who.climb);
    member("slope", who.slope);
    text_ += '}';
  }

  void link(const Link& way) {
    text_ += "{\"name\": ";
    name(way.name);
    text_ += ", \"from\": ";
    point(way.from);
    text_ += ", \"to\": ";
    point(way.to);
    text_ += way.both_ways ? ", \"both_ways\": true" : ", \"both_ways\": false";
    text_ += ", \"area\": ";
    name(way.area);
    if (way.cost) member("cost", *way.cost);
    tags(way.tags);
    if (way.blockable) text_ += *way.blockable ? ", \"blockable\": true" : ", \"blockable\": false";
    if (way.user_id) text_ += ", \"user_id\": " + std::to_string(*way.user_id);
    text_ += '}';
  }

  void tags(const Tags& all) {
    if (all.empty()) return;
    text_ += ", \"tags\": ";
    list(all, [&](const std::string& tag) { name(tag); });
  }

  void member(std::string_view key, double value) {
    text_ += ", ";
    name(key);
    text_ += ": ";
    number(value);
  }

  void polygon(PolygonId id) {
    const std::span<const Corner> corners = mesh_.corners[mesh_.polygons[id].corners];
    text_ += "{\"vertices\": ";
    list(corners, [&](const Corner& corner) { text_ += std::to_string(corner.vertex.value); });
    text_ += ", \"neighbours\": ";
    list(corners, [&](const Corner& corner) {
      text_ += corner.neighbour.valid() ? std::to_string(corner.neighbour.value) : "-1";
    });
    text_ += ", \"area\": ";
    name(mesh_.area_name(id));
    tags(mesh_.tags(id));
    if (!mesh_.attributes.empty()) attributes(id);
    text_ += ", \"detail\": ";
    const Surface& surface = mesh_.surface;
    list(surface.of_polygon.holds(id) ? surface.of_polygon[id] : IdRange<TriangleId>{},
         [&](TriangleId triangle) { points(surface.corners(triangle)); });
    text_ += '}';
  }

  void attributes(PolygonId id) {
    text_ += ", \"attributes\": {";
    join(mesh_.attributes, ", ", [&](const auto& attribute) {
      name(attribute.first);
      text_ += ": ";
      number(attribute.second[id]);
    });
    text_ += '}';
  }

  void points(std::span<const Vec3> all) {
    list(all, [&](Vec3 each) { point(each); });
  }

  void point(Vec3 y_up) {
    const Vec3 level = request_.frame.to_level(y_up);
    list(std::array{level.x, level.y, level.z}, [&](double value) { number(value); });
  }

  void number(double value) {
    if (std::isfinite(value)) {
      text::append_number(text_, value);
    } else {
      text_ += "null";
    }
  }

  void name(std::string_view raw) {
    text_ += '"';
    for (const char letter : text::valid_utf8(raw)) {
      if (static_cast<unsigned char>(letter) < ' ') {
        text_ += letter < 16 ? "\\u000" : "\\u001";
        text_ += "0123456789abcdef"[letter % 16];
        continue;
      }
      if (letter == '"' || letter == '\\') text_ += '\\';
      text_ += letter;
    }
    text_ += '"';
  }

  void join(const auto& items, std::string_view separator, const auto& write_item) {
    std::string_view before;
    for (const auto& item : items) {
      text_ += before;
      write_item(item);
      before = separator;
    }
  }

  void list(const auto& items, const auto& write_item) {
    text_ += '[';
    join(items, ",", write_item);
    text_ += ']';
  }

  void lines(const auto& items, const auto& write_item) {
    text_ += "[\n  ";
    join(items, ",\n  ", write_item);
    text_ += "\n]";
  }

  const WriteRequest& request_;
  const NavMesh& mesh_;
  std::string text_;
};

class JsonWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "json",
            .summary = "Vertices, and polygons with their neighbours, area types and height detail",
            .extensions = {"json"}};
  }

  std::string write(const WriteRequest& request, Context& /*context*/) const override {
    return Document(request).write();
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::JsonWriter)
