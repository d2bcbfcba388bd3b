// libc++ writes a number to a fixed precision with 100 KB of tables, which do not compress. Only messages need that, so
// the linker sends its two functions here (see --wrap in web/CMakeLists.txt), and the C library writes the same digits.

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string>

namespace bindery {
namespace {

std::to_chars_result print_decimal(char* first, char* last, const char* format, double number, uint32_t precision) {
    std::string digits(std::snprintf(nullptr, 0, format, static_cast<int>(precision), number), '\0');
    if (digits.size() > static_cast<size_t>(last - first)) {
        return {last, std::errc::value_too_large};
    }
    std::snprintf(digits.data(), digits.size() + 1, format, static_cast<int>(precision), number);
    return {first + digits.copy(first, digits.size()), std::errc()};
}

}  // namespace

std::to_chars_result print_fixed(char* first, char* last, double number,
                                 uint32_t precision) asm("__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");
std::to_chars_result print_exponent(char* first, char* last, double number,
                                    uint32_t precision) asm("__wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj");

std::to_chars_result print_fixed(char* first, char* last, double number, uint32_t precision) {
    return print_decimal(first, last, "%.*f", number, precision);
}

std::to_chars_result print_exponent(char* first, char* last, double number, uint32_t precision) {
    return print_decimal(first, last, "%.*e", number, precision);
}

}  // namespace bindery
