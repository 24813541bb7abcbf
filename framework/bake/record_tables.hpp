#pragma once

#include <bake_record_generated.h>

#include <algorithm>

#include "facing.hpp"
#include "mesh_tables.hpp"

// The small types of bake_record.fbs.
namespace navkiln {

inline schema::Box encode(const Bounds& box) { return {encode(box.low), encode(box.high)}; }
inline Bounds decode(const schema::Box& box) {
  const Bounds bounds{decode(box.low()), decode(box.high())};
  if (!bounds.empty() && !(is_finite(bounds.low) && is_finite(bounds.high))) {
    throw Error("a box has no finite size");
  }
  return bounds;
}

inline schema::Amount encode(const Amount& amount) { return {amount.area, amount.count}; }
inline Amount decode(const schema::Amount& amount) { return {amount.area(), amount.count()}; }

template <class Texts>
auto store_texts(FlatBufferBuilder& builder, const Texts& texts) {
  return builder.CreateVectorOfStrings(std::vector<std::string>(texts.begin(), texts.end()));
}

// A list of tables, each made by `encode_one(item)`.
template <class Items, class Encode>
auto store_each(FlatBufferBuilder& builder, const Items& items, const Encode& encode_one) {
  std::vector<decltype(encode_one(*items.begin()))> tables;
  tables.reserve(items.size());
  for (const auto& item : items) tables.push_back(encode_one(item));
  return builder.CreateVector(tables);
}

inline Offset<schema::Points> encode(FlatBufferBuilder& builder, const Array<Vec3>& points) {
  std::vector<double> doubles;
  doubles.reserve(3 * points.size());
  for (const Vec3& point : points) doubles.insert(doubles.end(), {point.x, point.y, point.z});
  const auto fits_a_float = [](double number) {
    return std::abs(number) < 1e30 && static_cast<float>(number) == number;
  };
  if (!std::ranges::all_of(doubles, fits_a_float)) {
    return schema::CreatePoints(builder, {}, store<double>(builder, doubles));
  }
  return schema::CreatePoints(
      builder, store<float>(builder, std::vector<float>(doubles.begin(), doubles.end())));
}

inline void decode(const schema::Points& stored, Array<Vec3>& points) {
  const auto take = [&]<class Number>(const flatbuffers::Vector<Number>& list) {
    std::vector<Number> numbers;
    fetch(list, numbers);
    points.resize(numbers.size() / 3);
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    }
  };
  if (stored.floats() != nullptr) take(*stored.floats());
  if (stored.doubles() != nullptr) take(*stored.doubles());
  if (!std::ranges::all_of(points, is_finite)) throw Error("a point is not a finite number");
}

}  // namespace navkiln
