#include "dae_file.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "words.hpp"

namespace navkiln::models {

DaeFile::DaeFile(const ReadRequest& request) : request_(request) {
  const auto parsed = document_.load_buffer(request.content.data(), request.content.size());
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    fail_on_line(request, parsed.offset,
                 "the XML breaks off here: " + kit::lower_case(parsed.description()));
  }
  if (!is(root(), "COLLADA")) fail(root(), "is not <COLLADA>");
  // Tools give one id to a node, its geometry and its material.
  document_.find_node([&](Element element) {
    if (const auto id = element.attribute("id")) {
      by_kind_and_id_[{element.name(), id.value()}] = element;
    }
    return false;
  });
}

Element DaeFile::find(std::string_view kind, std::string_view url) const {
  if (url.starts_with('#')) url.remove_prefix(1);
  const auto found = by_kind_and_id_.find({kind, url});
  return found == by_kind_and_id_.end() ? Element() : found->second;
}

Element DaeFile::target(Element from, const char* attribute, std::string_view kind) const {
  const std::string_view url = from.attribute(attribute).value();
  if (const Element found = find(kind, url)) return found;
  if (!url.starts_with('#') && url.find('#') != std::string_view::npos) {
    fail(from, fmt::format("names \"{}\", but references to other files are not read", url),
         "export the level as one file, or bake the files together");
  }
  fail(from, fmt::format("names the {} \"{}\", which is not there", kind, url));
}

std::vector<double> DaeFile::numbers(Element element, std::size_t count) const {
  std::vector<double> found;
  for (const Element piece : element) {  // comments part the text
    std::string_view text = piece.value();
    for (std::string_view word; !(word = take_word(text)).empty();) {
      const std::optional<double> number = number_in(word);
      if (!number || !std::isfinite(*number)) {
        fail(element, fmt::format("holds \"{}\", which is no finite number", word.substr(0, 40)));
      }
      found.push_back(*number);
    }
  }
  if (count != 0 && found.size() != count) {
    fail(element, fmt::format("holds {} numbers, not {}", found.size(), count));
  }
  return found;
}

std::size_t DaeFile::whole(Element element, const char* attribute, std::size_t unset) const {
  const auto written = element.attribute(attribute);
  if (!written) return unset;
  const double number = number_in(trimmed(written.value())).value_or(-1);
  if (!is_index(number, INT32_MAX)) fail(element, fmt::format("has no whole {}", attribute));
  return static_cast<std::size_t>(number);
}

void DaeFile::fail(Element element, const std::string& problem, const std::string& remedy) const {
  fail_on_line(request_, std::max<std::ptrdiff_t>(element.offset_debug(), 0),
               kit::printable(fmt::format("<{}> {}", element.name(), problem)), remedy);
}

}  // namespace navkiln::models
