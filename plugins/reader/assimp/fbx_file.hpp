#pragma once

#include <cstdint>
#include <navkiln/stages/reader.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "budget.hpp"

namespace navkiln::models {

// A record's value, as it lies in the file.
struct FbxValue {
  static constexpr char word = 'w';       // a number or a flag of a text file
  static constexpr char word_list = ',';  // an array of a text file

  char type = 0;  // one of those, or the letter of a binary file, such as 'S' for a string
  std::string_view bytes;
  std::uint32_t count = 0;  // of an array
  bool is_deflated = false;
};

struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  // The first child of that name, or else an empty record.
  const FbxRecord& operator[](std::string_view child) const;

  // Empty if that value is missing or no string.
  [[nodiscard]] std::string_view text(std::size_t index) const;
};

// The tree of records that a binary or a text FBX file is. Arrays are unpacked when asked for.
class FbxFile {
 public:
  explicit FbxFile(const ReadRequest& request);

  [[nodiscard]] const FbxRecord& root() const { return root_; }
  [[nodiscard]] double number(const FbxRecord& record, std::size_t index) const;
  [[nodiscard]] std::int64_t id(const FbxRecord& record, std::size_t index) const;

  // Empty if the record has no value.
  [[nodiscard]] std::vector<double> array(const FbxRecord& record, Budget& budget) const;

  [[noreturn]] void fail(const FbxRecord& record, const std::string& problem) const;

 private:
  [[nodiscard]] const FbxValue& value(const FbxRecord& record, std::size_t index) const;
  [[nodiscard]] std::vector<double> text_array(const FbxRecord& record) const;

  const ReadRequest& request_;
  bool is_binary_;
  FbxRecord root_;
};

}  // namespace navkiln::models
