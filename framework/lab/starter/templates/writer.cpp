#include <array>
#include <charconv>
#include <navkiln/stages/writer.hpp>

namespace {

using namespace navkiln;

// Unlike a stream, this writes the same in every locale, and loses no digit.
std::string text_of(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

class CornerTable final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "A table with a row for each corner of each polygon",
            .extensions = {"tsv"}};
  }

  std::string write(const WriteRequest& request, Context& /*context*/) const override {
    const NavMesh& mesh = request.mesh;
    std::string table = "polygon\tx\ty\tz\n";
    for (const PolygonId polygon : mesh.polygons.ids()) {
      for (const CornerId corner : mesh.polygons[polygon].corners) {
        const Vec3 point = request.frame.to_level(mesh.start(corner));
        table += std::to_string(polygon.value);
        for (const double value : {point.x, point.y, point.z}) table += '\t' + text_of(value);
        table += '\n';
      }
    }
    return table;
  }
};

}  // namespace

NAVKILN_PLUGIN(CornerTable)
