#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <cstdint>
#include <navkiln/frame.hpp>
#include <navkiln/mesh_queries.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>
#include <utility>

#include "gil.hpp"

// Every array that Python gets is a copy, and so outlives what it was made from.
namespace navkiln::python {

using namespace py::literals;

template <class Number>
using Given = py::array_t<Number, py::array::c_style | py::array::forcecast>;

// "None" becomes -1.
template <class Tag>
std::int32_t number_of(Id<Tag> id) {
  return static_cast<std::int32_t>(id.value);
}

// A number for each item.
template <class Number, class Items, class Read>
py::array_t<Number> column_of(const Items& items, const Read& read) {
  py::array_t<Number> column(static_cast<py::ssize_t>(items.size()));
  Number* next = column.mutable_data();
  for (const auto& item : items) *next++ = static_cast<Number>(std::invoke(read, item));
  return column;
}

// A row for each item, from the `std::array` that `read` gives.
template <class Items, class Read>
auto rows_of(const Items& items, const Read& read) {
  using Row = decltype(read(*items.begin()));
  py::array_t<typename Row::value_type> rows({std::size_t{items.size()}, std::tuple_size_v<Row>});
  auto* next = rows.mutable_data();
  for (const auto& item : items) next = std::ranges::copy(read(item), next).out;
  return rows;
}

template <class Ids>
py::array_t<std::int32_t> numbers_of(const Ids& ids) {
  return column_of<std::int32_t>(ids, [](auto id) { return number_of(id); });
}

inline std::array<double, 3> row_of(Vec3 point) { return {point.x, point.y, point.z}; }

template <class IdType, std::size_t count>
std::array<std::int32_t, count> row_of(const std::array<IdType, count>& ids) {
  std::array<std::int32_t, count> row{};
  std::ranges::transform(ids, row.begin(), [](IdType id) { return number_of(id); });
  return row;
}

template <class IdType>
std::array<std::int32_t, 2> range_of(IdRange<IdType> range) {
  return {number_of(range.first), number_of(range.last)};
}

py::array_t<double> array_of(Vec3 point);
py::array_t<double> array_of(std::span<const Vec3> points, Frame frame = {});

py::tuple tuple_of(const MeshPoint& point);
py::tuple tuple_of(const Agent& agent);

// What `Mesh` is made of, in the level's frame.
py::dict arrays_of(const NavMesh& mesh, Frame frame);

// For texts that may hold a file's name, which need not be UTF-8.
py::list texts_of(std::span<const std::string> texts);

const char* up_of(Frame frame);
Frame frame_of(const std::string& up);

// Throws an `Error` about `what`, unless it has that shape. -1 stands for any length.
void require_shape(const py::array& array, std::initializer_list<py::ssize_t> shape,
                   std::string_view what);

std::vector<Vec3> points_of(const Given<double>& rows, std::string_view what);

[[noreturn]] void refuse_number(std::int64_t number, std::size_t count, std::string_view what);

// Throws unless it is below `count`.
template <class IdType>
IdType id_of(std::int64_t number, std::size_t count, std::string_view what) {
  if (number < 0 || std::cmp_greater_equal(number, count)) refuse_number(number, count, what);
  return IdType(static_cast<std::size_t>(number));
}

}  // namespace navkiln::python
