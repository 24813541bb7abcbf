#include "json_document.hpp"

#include <algorithm>
#include <navkiln/kit/text.hpp>
#include <nlohmann/json.hpp>

#include "input_limits.hpp"
#include "text.hpp"

namespace navkiln::text {
namespace {

using Kind = JsonValue::Kind;

constexpr std::string_view blanks = " \t\r\n";

// An iterator that shows how far the parser has read.
struct Cursor {
  // NOLINTBEGIN(readability-identifier-naming): the names that std::iterator_traits asks for
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char* at = nullptr;
  std::size_t* read = nullptr;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    ++at;
    ++*read;
    return *this;
  }
  bool operator==(const Cursor&) const = default;
};

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  TreeBuilder(const JsonDocument& document, kit::DecimalMarks& marks)
      : document_(document), marks_(marks) {}

  // Nothing if the text is not JSON.
  std::optional<JsonValue> parse(std::string_view text) {
    const Cursor first{std::to_address(text.begin()), &read_};
    const Cursor last{std::to_address(text.end()), &read_};
    if (!nlohmann::json::sax_parse(first, last, this, nlohmann::json::input_format_t::json, true,
                                   true)) {
      return std::nullopt;
    }
    return std::move(open_.front().children.front());
  }

  [[nodiscard]] std::size_t offset() const { return std::max<std::size_t>(read_, 1) - 1; }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({.kind = Kind::flag, .amount = value ? 1. : 0.}); }
  bool number_integer(std::int64_t value) override { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) override { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return number(value); }
  bool string(std::string& value) override {
    const std::string_view word = kit::trimmed(value);
    if (kit::parse_local_number(word) && !kit::is_keyword(key_, "version")) marks_.notice(word, 0);
    return add({.kind = Kind::text, .words = value});
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(std::string& value) override {
    key_ = value;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  [[nodiscard]] JsonValue placed(JsonValue value) const {
    constexpr std::size_t longest_shown = 60;  // each item of a list has a copy of the list's key
    value.document = &document_;
    value.offset = offset();
    value.key =
        open_.back().kind == Kind::object ? key_ : open_.back().key.substr(0, longest_shown);
    return value;
  }
  bool number(double value) { return add({.kind = Kind::number, .amount = value}); }
  bool add(JsonValue value) {
    open_.back().children.push_back(placed(std::move(value)));
    return true;
  }
  bool open(Kind kind) {
    open_.push_back(placed({.kind = kind}));
    if (open_.size() <= deepest_json + 1) return true;  // the first holds the root
    throw Error(document_.place(offset()) + "the JSON is nested over " +
                    std::to_string(deepest_json) + " deep",
                "no mesh needs that: export the file again");
  }
  bool close() {
    JsonValue whole = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(whole));
    return true;
  }

  const JsonDocument& document_;
  kit::DecimalMarks& marks_;
  std::size_t read_ = 0;
  std::string key_;
  std::vector<JsonValue> open_{1};
};

// Scripts that write JSON in a loop leave these behind.
void blank_trailing_commas(std::string& text) {
  const auto skip_past = [&](std::size_t& at, std::string_view end) {
    at = std::min(text.find(end, at + 2), text.size()) + end.size() - 1;
  };
  char* comma = nullptr;  // if it is the last thing so far
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (in_string) {
      in_string = letter != '"';
      if (letter == '\\') ++i;
    } else if (letter == '/') {
      skip_past(i, text[i + 1] == '*' ? "*/" : "\n");
    } else if (blanks.find(letter) == std::string_view::npos) {
      if (comma != nullptr && (letter == ']' || letter == '}')) *comma = ' ';
      comma = letter == ',' ? &text[i] : nullptr;
      in_string = letter == '"';
    }
  }
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Whether the parser stumbled just after something like "1,5".
bool follows_decimal_comma(std::string_view text, std::size_t offset) {
  const std::size_t comma = text.rfind(',', offset);
  if (comma == std::string_view::npos || comma == 0 || comma + 1 >= text.size()) return false;
  return is_digit(text[comma - 1]) && is_digit(text[comma + 1]);
}

}  // namespace

JsonDocument::JsonDocument(const ReadRequest& request)
    : path_(request.path), text_(valid_utf8(request.content)) {
  blank_trailing_commas(text_);
  TreeBuilder builder(*this, marks_);
  if (std::optional<JsonValue> root = builder.parse(text_)) {
    root_ = std::move(*root);
    return;
  }
  const std::size_t offset = builder.offset();
  if (offset + 1 >= text_.size()) {
    throw Error(place(offset) + "the file ends before its JSON does",
                "it was cut short: copy or export it again");
  }
  constexpr std::size_t shown = 24;
  const std::size_t start = offset - std::min(offset, shown);
  std::string before = text_.substr(start, offset + 1 - start);
  std::replace_if(
      before.begin(), before.end(), [](char c) { return blanks.find(c) != std::string::npos; },
      ' ');
  throw Error(place(offset) + "this is not valid JSON, at the end of: " + printable(before),
              follows_decimal_comma(text_, std::max<std::size_t>(offset, 1) - 1)
                  ? "if that is a decimal comma, write numbers with CultureInfo.InvariantCulture"
                  : "mend it there, or export the file again");
}

std::optional<double> JsonDocument::number_in(std::string_view words) const {
  if (words.find(',') != std::string_view::npos && marks_.doubt()) return std::nullopt;
  const std::optional<double> number = kit::parse_local_number(kit::trimmed(words));
  return number && std::isnan(*number) ? std::nullopt : number;
}

std::string JsonDocument::place(std::size_t offset) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  const std::size_t column = offset - (before.rfind('\n') + 1) + 1;
  return path_ + ":" + std::to_string(line) + ":" + std::to_string(column) + ": ";
}

bool has_json_list(std::string_view content, std::string_view lower_case_key) {
  const auto next = [&](std::size_t from) { return content.find_first_not_of(blanks, from); };
  const auto is = [&](std::size_t at, char letter) {
    return at < content.size() && content[at] == letter;
  };
  if (!is(next(0), '{') && !is(next(0), '/')) return false;
  for (auto quote = content.find('"'); quote != std::string_view::npos;
       quote = content.find('"', quote + 1)) {
    const std::size_t end = quote + 1 + lower_case_key.size();
    if (is(end, '"') && is(next(end + 1), ':') && is(next(next(end + 1) + 1), '[') &&
        kit::is_keyword(content.substr(quote + 1, lower_case_key.size()), lower_case_key)) {
      return true;
    }
  }
  return false;
}

}  // namespace navkiln::text
