// The browser's small formatter, against the standard library's.

#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <random>

#include "base/web/format.h"

namespace bindery {
namespace {

template <class... Args>
void expect_standard(std::format_string<const Args&...> pattern, const Args&... arguments) {
    EXPECT_EQ(browser::format(pattern.get(), std::make_format_args(arguments...)), std::format(pattern, arguments...));
}

TEST(BrowserFormat, WritesTextAndIntegers) {
    expect_standard("{{{}}} {}> {} {} {}", "a", std::string("{}"), std::string_view("c\0d", 3), 'e', true);
    expect_standard("{1} {0} {1:>4}", 1, 2);
    expect_standard("{} {} {} {}", INT64_MIN, UINT64_MAX, uint8_t{7}, -1);
    expect_standard("{:#x} {:016x} {:02x} {:+} {:X}", 255U, uint64_t{1} << 60, uint8_t{9}, 3, 171);
    expect_standard("{:>{}}|{:5}|{:5}|{:*^6}|{:.2}|{:<3}", "ab", 6, "ab", 12, "odd", "long", 1);
    const int target = 0;
    expect_standard("{}", static_cast<const void*>(&target));
}

TEST(BrowserFormat, WritesFractions) {
    using Limits = std::numeric_limits<double>;
    for (const double number : {0.0, -0.0, 0.1, 1e5, 123456.0, 1e-4, 1e21, Limits::max(), Limits::infinity()}) {
        expect_standard("{0} {0:g} {0:.2f} {0:.3} {0:e} {0:8.1f}", number);
    }
    expect_standard("{}", Limits::quiet_NaN());
    std::mt19937_64 random(1);
    for (int i = 0; i < 1000; ++i) {
        expect_standard("{} {}", std::bit_cast<double>(random()),
                        std::bit_cast<float>(static_cast<uint32_t>(random())));
    }
}

}  // namespace
}  // namespace bindery
