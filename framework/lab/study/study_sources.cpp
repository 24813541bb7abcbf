// The `queries` and the `edits` of a study file.
#include <fmt/core.h>

#include "files.hpp"
#include "study_file.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

std::string existing_file(const Value& value) {
  const std::filesystem::path file = value.path().lexically_normal();
  if (std::filesystem::is_regular_file(status_of(file))) return file.string();
  value.fail("names no file: " + toml_text(value.text()), "give it relative to the study file");
}

}  // namespace

QuerySource read_query_source(const Value& value, QuerySource source) {
  if (value.is<std::string>()) {
    source.file = existing_file(value);
    return source;
  }
  if (!value.is<Value::TableTag>()) {
    value.fail_expecting("a table or a file", "write it like { count = 200, seed = 1 }");
  }
  value.allow_only({"count", "seed", "draw", "file", "sample"});
  if (const Value* file = value.find("file")) {
    for (const char* key : {"count", "draw"}) {
      if (const Value* random = value.find(key)) {
        random->fail("is for random queries", "for some of a file's, set sample");
      }
    }
    source.file = existing_file(*file);
  } else if (value.find("sample") == nullptr) {
    source.file.clear();
  }
  if (const Value* count = value.find("count")) source.count = count->integer({1, 1'000'000});
  if (const Value* sample = value.find("sample")) source.sample = sample->integer(positive);
  if (const Value* seed = value.find("seed")) source.seed = seed->integer(not_negative);
  if (const Value* draw = value.find("draw"))
    source.by_area = draw->choice({"difficulty", "area"}) == "area";
  return source;
}

EditSource read_edit_source(const Value& value) {
  if (value.is<std::string>()) return {.file = existing_file(value)};
  if (!value.is<Value::TableTag>()) {
    value.fail_expecting("a table or a file", "write it like { count = 60, at_once = 8 }");
  }
  value.allow_only({"count", "at_once", "size", "seed"});
  EditSource source;
  if (const Value* count = value.find("count")) source.count = count->integer({1, 100'000});
  if (const Value* most = value.find("at_once")) source.at_once = most->integer(positive);
  if (const Value* size = value.find("size")) source.size = size->number(positive);
  if (const Value* seed = value.find("seed")) source.seed = seed->integer(not_negative);
  return source;
}

std::string source_text(const QuerySource& source) {
  if (source.file.empty()) {
    return fmt::format("{{ count = {}, seed = {}, draw = \"{}\" }}", source.count, source.seed,
                       source.by_area ? "area" : "difficulty");
  }
  return fmt::format("{{ file = {}, {}seed = {} }}", toml_text(source.file),
                     source.sample > 0 ? fmt::format("sample = {}, ", source.sample) : "",
                     source.seed);
}

std::string source_text(const EditSource& source) {
  if (!source.file.empty()) return toml_text(source.file);
  return fmt::format("{{ count = {}, at_once = {}, {}seed = {} }}", source.count, source.at_once,
                     source.size > 0 ? fmt::format("size = {}, ", toml_number(source.size)) : "",
                     source.seed);
}

}  // namespace navkiln::study
