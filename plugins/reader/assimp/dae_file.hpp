#pragma once

#include <map>
#include <navkiln/stages/reader.hpp>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace navkiln::models {

using Element = pugi::xml_node;

inline bool is(Element element, std::string_view name) { return element.name() == name; }

// The XML of a COLLADA file.
class DaeFile {
 public:
  explicit DaeFile(const ReadRequest& request);

  [[nodiscard]] Element root() const { return document_.document_element(); }

  // The element of that kind to which a URL such as "#floor" points. Null if there is none.
  [[nodiscard]] Element find(std::string_view kind, std::string_view url) const;

  // The same for the URL in an attribute. It must be there.
  [[nodiscard]] Element target(Element from, const char* attribute, std::string_view kind) const;

  // All that an element holds, which must be `count` unless that is 0.
  [[nodiscard]] std::vector<double> numbers(Element element, std::size_t count = 0) const;

  [[nodiscard]] std::size_t whole(Element element, const char* attribute, std::size_t unset) const;

  [[noreturn]] void fail(
      Element element, const std::string& problem,
      const std::string& remedy = "the file is damaged: export the level again") const;

 private:
  const ReadRequest& request_;
  pugi::xml_document document_;
  std::map<std::pair<std::string_view, std::string_view>, Element> by_kind_and_id_;
};

}  // namespace navkiln::models
