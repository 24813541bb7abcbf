#include "page_files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "program.hpp"

namespace navkiln::viewer {
namespace {

namespace fs = std::filesystem;

fs::path page_folder() {
  const fs::path programs = this_program().folder;
  for (const char* relative : {NAVKILN_INSTALLED_PAGE, NAVKILN_BUILT_PAGE}) {
    const fs::path folder = (programs / relative).lexically_normal();
    if (fs::exists(folder / "three" / "three.module.js")) return folder;
  }
  throw Error("navkiln view: this build has no viewer, since npm could not fetch three.js for it",
              "install npm, and build again; `navkiln export MESH -o mesh.png` draws a picture");
}

std::string content_of(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  if (!content) throw Error(file.string() + ": cannot read the file", "install navkiln again");
  return content.str();
}

// The browser is to run the page's own scripts alone. The import map has to be inline.
void confine(server::Reply& page) {
  std::random_device random;
  const std::string nonce = fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
  constexpr std::string_view attribute = "nonce=\"";
  page.body.insert(page.body.find(attribute) + attribute.size(), nonce);
  page.headers.emplace_back(
      "Content-Security-Policy",
      fmt::format("default-src 'self'; script-src 'self' 'nonce-{}'; frame-ancestors 'none'",
                  nonce));
}

}  // namespace

std::vector<server::Route> page_routes() {
  const std::map<fs::path, std::string> types{{".html", "text/html; charset=utf-8"},
                                              {".css", "text/css; charset=utf-8"},
                                              {".js", "text/javascript; charset=utf-8"},
                                              {".svg", "image/svg+xml"}};
  const fs::path folder = page_folder();
  std::vector<server::Route> routes;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& file = entry.path();
    const auto type = types.find(file.extension());
    if (type == types.end()) continue;
    server::Reply reply{.body = content_of(file), .content_type = type->second};
    const bool is_index = file.filename() == "index.html";
    if (is_index) confine(reply);
    routes.push_back({.method = "GET",
                      .pattern = is_index ? "/" : "/" + file.lexically_relative(folder).string(),
                      .answer = [reply](const server::Request&) { return reply; }});
  }
  return routes;
}

}  // namespace navkiln::viewer
