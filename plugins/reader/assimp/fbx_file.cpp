#include "fbx_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <array>

#include "common/bytes.hpp"
#include "common/text.hpp"
#include "formats.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

constexpr std::size_t deepest_record = 200;

struct NumberType {
  char letter;
  char array_letter;
  std::size_t size;
  double (*value)(const char* bytes);
};

constexpr std::array<NumberType, 7> number_types{{{'B', 'b', 1, number_at<std::uint8_t>},
                                                  {'C', 'c', 1, number_at<std::uint8_t>},
                                                  {'Y', 'y', 2, number_at<std::int16_t>},
                                                  {'I', 'i', 4, number_at<std::int32_t>},
                                                  {'L', 'l', 8, number_at<std::int64_t>},
                                                  {'F', 'f', 4, number_at<float>},
                                                  {'D', 'd', 8, number_at<double>}}};

const NumberType* find_type(char letter, char NumberType::* which) {
  const auto* found = std::ranges::find(number_types, letter, which);
  return found == number_types.end() ? nullptr : found;
}

void require_version(double version, const std::string& path) {
  if (version >= 7100) return;
  throw Error(fmt::format("{}: this is FBX {:g}, from before 2011", path, version / 1000),
              "export the level as FBX 2011 or later");
}

// Each record says where it ends. An empty one closes a list of them, and a footer the file.
class BinaryParser {
 public:
  explicit BinaryParser(const ReadRequest& request) : file_(request.path, request.content) {
    file_.take(23, "the header");
    const auto version = file_.read<std::uint32_t>("the header");
    require_version(version, request.path);
    is_wide_ = version >= 7500;
  }

  FbxRecord parse() {
    FbxRecord root;
    while (add_child(root, 1)) {
    }
    constexpr std::size_t shortest_footer = 144;
    file_.take(shortest_footer, "the footer");
    return root;
  }

 private:
  std::uint64_t size() {
    return is_wide_ ? file_.read<std::uint64_t>("a record") : file_.read<std::uint32_t>("a record");
  }

  bool add_child(FbxRecord& parent, std::size_t depth) {
    const std::uint64_t end = size();
    const std::uint64_t values = size();
    size();  // of the values, in bytes
    const std::string_view name = file_.take(file_.read<std::uint8_t>("a record"), "a record");
    if (end == 0) return false;
    if (depth > deepest_record) file_.fail("the records are nested too deep");
    FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
    for (std::uint64_t i = 0; i < values; ++i) record.values.push_back(read_value());
    while (file_.position() < end && add_child(record, depth + 1)) {
    }
    if (file_.position() != end) {
      file_.fail(fmt::format("the record \"{}\" should end at byte {}", kit::printable(name), end));
    }
    return true;
  }

  FbxValue read_value() {
    FbxValue value{.type = file_.read<char>("a value")};
    if (const NumberType* type = find_type(value.type, &NumberType::letter)) {
      value.bytes = file_.take(type->size, "a number");
      return value;
    }
    if (find_type(value.type, &NumberType::array_letter) != nullptr) {
      value.count = file_.read<std::uint32_t>("an array");
      value.is_deflated = file_.read<std::uint32_t>("an array") != 0;
    } else if (value.type != 'S' && value.type != 'R') {
      file_.fail("a value has no type that FBX has");
    }
    value.bytes = file_.take(file_.read<std::uint32_t>("a value"), "a value");
    return value;
  }

  kit::ByteReader file_;
  bool is_wide_ = false;
};

// A record is `Name: value, value { children }`, and an array `*COUNT { a: value, value }`.
class TextParser {
 public:
  explicit TextParser(const ReadRequest& request) : request_(request), rest_(request.content) {}

  FbxRecord parse() {
    FbxRecord root;
    read_children(root, 0);
    if (root["Connections"].name.empty())
      fail("the file ends without FBX's section \"Connections\"");
    return root;
  }

 private:
  // A brace, a string with its quotes, or a word, which keeps the colon of a name.
  std::string_view next() {
    constexpr std::string_view gaps = " \t\r\n\x1A,";
    skip(rest_.find_first_not_of(gaps));
    while (rest_.starts_with(';')) {
      skip(rest_.find_first_of("\r\n"));
      skip(rest_.find_first_not_of(gaps));
    }
    if (rest_.starts_with('{') || rest_.starts_with('}')) return skip(1);
    if (rest_.starts_with('"')) {
      const std::size_t quote = rest_.find('"', 1);
      if (quote == std::string_view::npos) fail("a string does not end");
      return skip(quote + 1);
    }
    const std::size_t end = rest_.find_first_of(" \t\r\n\x1A,;{}\":");
    return skip(end < rest_.size() && rest_[end] == ':' ? end + 1 : end);
  }

  std::string_view skip(std::size_t size) {
    const std::string_view skipped = rest_.substr(0, size);
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  void read_children(FbxRecord& parent, std::size_t depth) {
    if (depth > deepest_record) fail("the records are nested too deep");
    std::string_view token;
    while (token = next(), !token.empty() && token != "}") {
      if (token.ends_with(':')) {
        parent.children.push_back({token.substr(0, token.size() - 1)});
      } else if (parent.children.empty()) {
        fail("a record's name is expected here");
      } else if (token == "{") {
        read_children(parent.children.back(), depth + 1);
      } else {
        parent.children.back().values.push_back(read_value(token));
      }
    }
    if (token.empty() && depth > 0) fail("the file ends with a brace still open");
    if (!token.empty() && depth == 0) fail("this brace closes nothing");
  }

  FbxValue read_value(std::string_view token) {
    if (token.starts_with('"')) return {'S', token.substr(1, token.size() - 2)};
    if (!token.starts_with('*')) return {FbxValue::word, token};
    const double count = number_in(token.substr(1)).value_or(-1);
    if (!is_index(count, UINT32_MAX) || next() != "{") fail("an array lacks its count or brace");
    token = next();
    if (token == "}" && count == 0) return {FbxValue::word_list};
    if (token != "a:") fail("an array lacks its \"a:\"");
    const std::string_view numbers = skip(rest_.find('}'));
    if (next() != "}") fail("the file ends with a brace still open");
    return {FbxValue::word_list, numbers, static_cast<std::uint32_t>(count)};
  }

  [[noreturn]] void fail(const std::string& problem) const {
    fail_on_line(request_, request_.content.size() - rest_.size(), problem);
  }

  const ReadRequest& request_;
  std::string_view rest_;
};

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found == children.end() ? none : *found;
}

std::string_view FbxRecord::text(std::size_t index) const {
  return index < values.size() && values[index].type == 'S' ? values[index].bytes : "";
}

FbxFile::FbxFile(const ReadRequest& request)
    : request_(request),
      is_binary_(request.content.starts_with(binary_fbx_mark)),
      root_(is_binary_ ? BinaryParser(request).parse() : TextParser(request).parse()) {
  const FbxRecord& version = root_["FBXHeaderExtension"]["FBXVersion"];
  if (!version.values.empty()) require_version(number(version, 0), request.path);
}

void FbxFile::fail(const FbxRecord& record, const std::string& problem) const {
  const std::size_t offset = record.name.data() - request_.content.data();
  const std::string told = fmt::format("\"{}\" {}", kit::printable(record.name), problem);
  if (is_binary_) kit::ByteReader(request_.path, request_.content, offset).fail(told);
  fail_on_line(request_, offset, told);
}

const FbxValue& FbxFile::value(const FbxRecord& record, std::size_t index) const {
  if (index >= record.values.size()) fail(record, "has too few values");
  return record.values[index];
}

double FbxFile::number(const FbxRecord& record, std::size_t index) const {
  const FbxValue& found = value(record, index);
  if (const NumberType* type = find_type(found.type, &NumberType::letter)) {
    return type->value(&found.bytes.front());
  }
  const std::optional<double> number = number_in(found.bytes);
  if (found.type != FbxValue::word || !number) fail(record, "has a value that is not a number");
  return *number;
}

// Ids have more digits than a double.
std::int64_t FbxFile::id(const FbxRecord& record, std::size_t index) const {
  const auto& [type, bytes, count, is_deflated] = value(record, index);
  if (type == 'L') return kit::ByteReader(request_.path, bytes).read<std::int64_t>("an id");
  if (type == 'I') return kit::ByteReader(request_.path, bytes).read<std::int32_t>("an id");
  const bool negative = bytes.starts_with('-');
  std::uint64_t digits = 0;
  const char* end = bytes.data() + bytes.size();
  if (type != FbxValue::word || std::from_chars(bytes.data() + negative, end, digits).ptr != end) {
    fail(record, "has an id that is not a whole number");
  }
  return static_cast<std::int64_t>(negative ? 0 - digits : digits);
}

std::vector<double> FbxFile::text_array(const FbxRecord& record) const {
  std::vector<double> numbers;
  for (std::string_view rest = record.values.front().bytes; !trimmed(rest).empty();) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    const std::optional<double> number = number_in(trimmed(rest.substr(0, comma)));
    if (!number) fail(record, "has an entry that is not a number");
    numbers.push_back(*number);
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  if (const std::size_t count = record.values.front().count; numbers.size() != count) {
    fail(record, fmt::format("counts {} numbers, but has {}", count, numbers.size()));
  }
  return numbers;
}

std::vector<double> FbxFile::array(const FbxRecord& record, Budget& budget) const {
  if (record.values.empty()) return {};
  auto [letter, bytes, count, is_deflated] = record.values.front();
  if (letter == FbxValue::word_list) return text_array(record);
  const NumberType* type = find_type(letter, &NumberType::array_letter);
  if (type == nullptr) fail(record, "is not an array");
  if (count == 0) return {};

  const std::size_t size = count * type->size;
  constexpr std::size_t best_ratio = 1032;  // of deflate
  if (is_deflated ? size > bytes.size() * best_ratio : size != bytes.size()) {
    fail(record, fmt::format("cannot hold {} numbers in {} bytes", count, bytes.size()));
  }
  budget.add_bytes(static_cast<double>(count * sizeof(double)));
  std::string inflated(is_deflated ? size : 0, '\0');
  if (is_deflated) {
    uLongf written = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &written,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status != Z_OK || written != size) fail(record, "cannot be decompressed");
    bytes = inflated;
  }
  std::vector<double> numbers(count);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = type->value(bytes.data() + i * type->size);
  return numbers;
}

}  // namespace navkiln::models
