#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <glm/fwd.hpp>

namespace baton::compute {

/// The numbers that a value is made of, as far as arguments are checked.
enum class ScalarType : std::uint8_t {
  opaque,   ///< A struct: only its size is compared.
  untyped,  ///< `std::byte` or `void`: it fits anything.
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float16,
  float32,
  float64,
};

/// A C++ or OpenCL C type, in as much detail as a launch compares.
struct ValueType {
  ScalarType scalar = ScalarType::opaque;
  std::uint8_t width = 1;    ///< The components of a vector, or the rows of a matrix.
  std::uint8_t columns = 1;  ///< Of a matrix.
  std::size_t size = 0;      ///< In bytes. Zero if it is unknown.
  bool operator==(const ValueType&) const = default;
};

namespace detail {

template <class T>
constexpr ScalarType scalar_type() {
  if constexpr (std::is_same_v<T, std::byte>) {
    return ScalarType::untyped;
  } else if constexpr (std::is_enum_v<T>) {
    return scalar_type<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return std::is_same_v<T, float> ? ScalarType::float32 : ScalarType::float64;
  } else if constexpr (std::is_integral_v<T>) {
    const ScalarType narrowest =
        std::is_signed_v<T> || std::is_same_v<T, char> ? ScalarType::int8 : ScalarType::uint8;
    return static_cast<ScalarType>(static_cast<int>(narrowest) + 2 * std::countr_zero(sizeof(T)));
  } else {
    return ScalarType::opaque;
  }
}

}  // namespace detail

/// Specialise this to have a host's own vector type checked as glm's are.
template <class T>
inline constexpr ValueType value_type_of{detail::scalar_type<T>(), 1, 1, sizeof(T)};

template <glm::length_t Width, class T, glm::qualifier Q>
inline constexpr ValueType value_type_of<glm::vec<Width, T, Q>>{detail::scalar_type<T>(), Width, 1,
                                                                sizeof(glm::vec<Width, T, Q>)};

template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Q>
inline constexpr ValueType value_type_of<glm::mat<Columns, Rows, T, Q>>{
    detail::scalar_type<T>(), Rows, Columns, sizeof(glm::mat<Columns, Rows, T, Q>)};

template <class T, glm::qualifier Q>
inline constexpr ValueType value_type_of<glm::qua<T, Q>>{detail::scalar_type<T>(), 4, 1, 4 * sizeof(T)};

}  // namespace baton::compute
