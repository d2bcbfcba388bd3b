#pragma once

#include <concepts>
#include <type_traits>

namespace bindery {

/// For numbers that are not negative. The result has the wider of the two types.
template <std::integral Value, std::integral Divisor>
constexpr std::common_type_t<Value, Divisor> divide_up(Value value, Divisor divisor) {
    return value / divisor + (value % divisor != 0 ? 1 : 0);
}

template <std::integral Value, std::integral Alignment>
constexpr std::common_type_t<Value, Alignment> align_up(Value value, Alignment alignment) {
    return divide_up(value, alignment) * alignment;
}

}  // namespace bindery
