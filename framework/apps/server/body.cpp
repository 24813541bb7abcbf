#include "body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "replies.hpp"

namespace navkiln::server {
namespace {

// Far beyond any level, and small enough that squares and sums of it stay finite.
constexpr double largest_number = 1e15;
constexpr std::size_t longest_complaint = 200;

// Builds a body's JSON, and throws as soon as that breaks a limit.
class BodyParser final : public nlohmann::json_sax<Json> {
 public:
  explicit BodyParser(const Limits& limits) : limits_(limits) {}

  Json take() { return std::move(root_); }

  bool null() override { return add(nullptr); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(number_integer_t number) override { return add(number) && check(number); }
  bool number_unsigned(number_unsigned_t number) override { return add(number) && check(number); }
  bool number_float(double number, const std::string& /*text*/) override {
    return add(number) && check(number);
  }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    levels_.back().key = name;
    if (++levels_.back().size <= limits_.members) return true;
    levels_.pop_back();
    throw limits_.refusal(&Limits::members, 413, place(), "has too many members");
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& fault) override {
    const std::string_view text = fault.what();
    throw Refusal(400, "body",
                  fmt::format("the body is not valid JSON: {}",
                              text.substr(text.find(']') + 2, longest_complaint)),
                  "GET /openapi.json says what each route takes");
  }

 private:
  struct Level {
    Json* json = nullptr;  // a list or an object, whose parent does not grow while it is open
    std::size_t size = 0;
    std::string key;
  };

  Json& next_place() {
    if (levels_.empty()) return root_;
    Level& level = levels_.back();
    if (level.json->is_object()) return (*level.json)[level.key];
    ++level.size;
    return level.json->emplace_back();
  }

  bool add(Json value) {
    next_place() = std::move(value);
    return true;
  }

  [[nodiscard]] bool check(double number) const {
    if (std::abs(number) <= largest_number) return true;
    if (place() == "seed" || place() == "budget") return true;  // which take any 64 bits
    throw Refusal(400, place(), fmt::format("{} is {}", place(), number),
                  fmt::format("numbers go up to {:g}", largest_number));
  }

  bool open(Json empty) {
    Json& json = next_place() = std::move(empty);
    if (levels_.size() == limits_.nesting) {
      throw limits_.refusal(&Limits::nesting, 400, place(), "is nested too deeply");
    }
    levels_.push_back({&json});
    return true;
  }

  bool close() {
    levels_.pop_back();
    return true;
  }

  [[nodiscard]] std::string place() const {
    std::string name;
    for (const Level& level : levels_) {
      name += level.json->is_array() ? fmt::format("[{}]", level.size - 1)
                                     : "." + level.key.substr(0, limits_.name_bytes);
    }
    return name.starts_with('.') ? name.substr(1) : "body" + name;
  }

  const Limits& limits_;
  Json root_;
  std::vector<Level> levels_;
};

}  // namespace

Json parse_body(const std::string& body, const Limits& limits) {
  // The parser would take it for the end, and drop what follows.
  if (body.find('\0') != std::string::npos) {
    throw Refusal(400, "body", "the body is not valid JSON: it has a zero byte",
                  "send it as UTF-8");
  }
  BodyParser parser(limits);
  Json::sax_parse(body, &parser);
  return parser.take();
}

void Field::allow_only(std::initializer_list<std::string_view> own,
                       std::span<const std::string_view> shared) const {
  if (!json_->is_object()) fail("must be an object");
  for (const auto& [key, member] : json_->get_ref<const Json::object_t&>()) {
    if (std::find(own.begin(), own.end(), key) != own.end()) continue;
    if (std::find(shared.begin(), shared.end(), key) != shared.end()) continue;
    std::vector<std::string_view> known(own);
    known.insert(known.end(), shared.begin(), shared.end());
    throw Refusal(400, name_of(key), fmt::format("{} has no field {}", name(), shown(key)),
                  fmt::format("it takes {}", fmt::join(known, ", ")));
  }
}

std::optional<Field> Field::find(const std::string& key) const {
  const auto member = json_->find(key);
  if (member == json_->end() || member->is_null()) return std::nullopt;
  return Field(*member, name_of(key));
}

Field Field::require(const std::string& key) const {
  if (auto member = find(key)) return std::move(*member);
  throw Refusal(400, name_of(key), name_of(key) + " is missing");
}

std::vector<Field> Field::items() const {
  if (!json_->is_array()) fail("must be a list");
  std::vector<Field> fields;
  for (const Json& item : *json_) {
    fields.emplace_back(item, fmt::format("{}[{}]", name(), fields.size()));
  }
  return fields;
}

bool Field::flag() const {
  if (!json_->is_boolean()) fail("must be true or false");
  return json_->get<bool>();
}

std::uint64_t Field::count() const {
  const bool is_whole = json_->is_number() && json_->get<double>() >= 0 &&
                        std::floor(json_->get<double>()) == json_->get<double>();
  if (!is_whole) fail("must be a whole number of 0 or more");
  if (json_->is_number_float() && json_->get<double>() >= 0x1p64) fail("must be below 2^64");
  return json_->get<std::uint64_t>();
}

double Field::distance() const {
  if (!json_->is_number() || json_->get<double>() < 0) fail("must be a number of 0 or more");
  return json_->get<double>();
}

const std::string& Field::text() const {
  if (!json_->is_string()) fail("must be a string");
  return json_->get_ref<const std::string&>();
}

Vec3 Field::point() const {
  const Json& list = *json_;
  if (!list.is_array() || list.size() != 3 ||
      !std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_number))) {
    fail("must be a point", "write three numbers, like [-3, 0, 2.5]");
  }
  return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

void Field::fail(const std::string& fault, const std::string& remedy) const {
  throw Refusal(400, name(), fmt::format("{} {}", name(), fault), remedy);
}

std::string Field::name_of(const std::string& key) const {
  return name_.empty() ? key : name_ + "." + key;
}

}  // namespace navkiln::server
