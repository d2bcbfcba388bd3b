#pragma once

// Animation samplers, after appendix C of the glTF 2.0 specification.

#include <algorithm>
#include <array>
#include <span>

#include "asset/model.h"

namespace bindery::scene {

/// Where a time falls among keyframes.
struct Key {
    size_t index = 0;
    float fraction = 0.0F;  ///< Of the way to the next keyframe. At 0 there may be none.
    float duration = 0.0F;  ///< From this keyframe to the next.
};

inline Key find_key(std::span<const float> times, double seconds) {
    // Compared as a float, so that 0.1 s has reached a keyframe that was written as 0.1.
    const double clamped = std::clamp<double>(seconds, times.front(), times.back());
    const auto next = std::upper_bound(times.begin(), times.end(), static_cast<float>(clamped));
    const auto index = static_cast<size_t>(next - times.begin() - 1);
    if (seconds < times.front()) {
        return {};
    }
    if (next == times.end()) {
        return {.index = index};
    }
    const double duration = double{*next} - times[index];
    return {index, static_cast<float>(std::max(clamped - times[index], 0.0) / duration), static_cast<float>(duration)};
}

/// The values of one channel, or of some of its components, read as `Value`s.
template <class Value>
struct Keyframes {
    const float* values;
    size_t stride = sizeof(Value) / sizeof(typename Value::value_type);

    Value operator[](size_t element) const {
        Value value;
        std::copy_n(values + element * stride, Value::length(), &value.x);
        return value;
    }
};

template <class Value>
Value sample(const Keyframes<Value>& frames, asset::Interpolation interpolation, const Key& key) {
    using Scalar = Value::value_type;
    const Scalar t = key.fraction;
    if (interpolation != asset::Interpolation::CubicSpline) {
        const Value from = frames[key.index];
        return interpolation == asset::Interpolation::Step || t == 0 ? from : from + (frames[key.index + 1] - from) * t;
    }
    const size_t at = 3 * key.index + 1;
    const Value from = frames[at];
    if (t == 0) {
        return from;
    }
    // The Hermite basis, factored so that a value at rest stays exactly where it is.
    const Scalar rest = 1 - t;
    const Value tangents = frames[at + 1] * rest - frames[at + 2] * t;
    return from + (frames[at + 3] - from) * (t * t * (3 - 2 * t)) + tangents * (key.duration * t * rest);
}

/// Eight quaternions side by side, as [component][lane], so that the compiler can work on several at once.
inline constexpr size_t lane_count = 8;
using QuatLanes = std::array<std::array<float, lane_count>, 4>;

/// The unit quaternions that are `t` of the shorter way from `from` to `to`, to within 1e-6. Equal ends give the same
/// result for every `t`, and values that have no direction give no rotation.
QuatLanes slerp(const QuatLanes& from, const QuatLanes& to, float t);

}  // namespace bindery::scene
