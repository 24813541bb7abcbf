#pragma once

#include <navkiln/plugin.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <string_view>

namespace navkiln {

struct ReadRequest {
  std::string path;          // for messages, and for finding files that this one names
  std::string_view content;  // the whole file; after a byte order mark, as UTF-8 without it
  bool importing = false;    // a format that holds levels too may then give `Scene::mesh`
};

// Turns a file into a scene. Bad content throws `Error`, with the file's name and the place.
class Reader : public Stage {
 public:
  static constexpr const char* stage = "reader";
  static constexpr std::uint32_t revision = 2;

  // Whether the content looks like this reader's format. Asked when the extension does not decide.
  [[nodiscard]] virtual bool probe(const ReadRequest& /*request*/) const { return false; }

  virtual Scene read(const ReadRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
