#include "base/text.h"

namespace bindery {

std::string vtext(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

}  // namespace bindery
