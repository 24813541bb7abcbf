#include <fmt/core.h>

#include "worlds.hpp"

namespace navkiln::python {
namespace {

// The usual point, which is several times as quick to read without NumPy.
std::optional<Vec3> three_plain_numbers(PyObject* given) {
  if (!PyTuple_CheckExact(given) && !PyList_CheckExact(given)) return std::nullopt;
  if (PySequence_Fast_GET_SIZE(given) != 3) return std::nullopt;
  std::array<double, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    PyObject* item = PySequence_Fast_GET_ITEM(given, i);
    if (!PyFloat_Check(item) && !PyLong_CheckExact(item)) return std::nullopt;
    numbers[i] = PyFloat_AsDouble(item);
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  }
  return Vec3{numbers[0], numbers[1], numbers[2]};
}

}  // namespace

Vec3 PointReader::read(const double* numbers, py::ssize_t count) const {
  if (count == 3) return {numbers[0], numbers[1], numbers[2]};
  if (count == 2 && ground) return ground->point(numbers[0], numbers[1]);
  throw Error(count == 2 ? "this mesh is not flat, or is streamed, so a point needs a height"
                         : fmt::format("a point cannot have {} coordinates", count),
              "give x, y and z");
}

Vec3 PointReader::point(py::handle given) const {
  if (const std::optional<Vec3> plain = three_plain_numbers(given.ptr())) return *plain;
  const auto numbers = Given<double>::ensure(given);
  if (numbers && numbers.ndim() == 1) return read(numbers.data(), numbers.size());
  throw Error(fmt::format("{:.80} is not a point", py::repr(given).cast<std::string>()),
              "give x, y and z; the batches, such as distances(), take arrays of points");
}

std::vector<Vec3> PointReader::points(const Given<double>& rows) const {
  if (rows.size() == 0) return {};
  require_shape(rows, {-1, -1}, "a list of points");
  std::vector<Vec3> points(rows.shape(0));
  const py::ssize_t width = rows.shape(1);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = read(rows.data() + i * width, width);
  return points;
}

MeshPoint PointReader::place(py::handle given) const {
  // Looking for an attribute that is not there is slow.
  const bool is_plain = PyTuple_CheckExact(given.ptr()) || PyList_CheckExact(given.ptr()) ||
                        py::isinstance<py::array>(given);
  if (is_plain || !py::hasattr(given, "polygon")) return {point(given)};
  return {point(given.attr("position")), PolygonId(given.attr("polygon").cast<std::int32_t>())};
}

}  // namespace navkiln::python
