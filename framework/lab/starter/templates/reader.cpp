#include <array>
#include <navkiln/error.hpp>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>

namespace {

using namespace navkiln;

class TriangleList final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Reads nine numbers for each triangle: X, Y and Z of its corners",
            .extensions = {"tri"}};
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    const std::string_view text = request.content;
    std::size_t at = 0;
    const auto skip_spaces = [&] {
      at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
    };
    const auto number = [&] {
      const std::string_view word = text.substr(at, text.find_first_of(" \t\r\n", at) - at);
      const double value = kit::parse_number(word).value_or(infinity);
      if (!std::isfinite(value)) {
        const auto line = 1 + std::count(text.begin(), text.begin() + at, '\n');
        throw Error(request.path + ":" + std::to_string(line) + ": expected a number",
                    "each triangle has nine, with spaces between them");
      }
      at += word.size();
      skip_spaces();
      return value;
    };

    Scene scene;
    for (skip_spaces(); at < text.size();) {
      SceneTriangle& triangle = scene.triangles.emplace_back();
      for (VertexId& vertex : triangle.vertices) {
        vertex = scene.vertices.add({number(), number(), number()});
      }
    }
    return scene;
  }
};

}  // namespace

NAVKILN_PLUGIN(TriangleList)
