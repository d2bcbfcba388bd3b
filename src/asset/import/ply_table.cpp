#include "asset/import/ply_table.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "asset/import/array.h"
#include "asset/import/words.h"
#include "asset/json/json.h"
#include "asset/limits.h"
#include "base/letter_case.h"
#include "base/parse.h"

namespace bindery::asset {
namespace {

PlyType ply_type_of(std::string_view word, const Words& words) {
    using enum PlyType::Kind;
    struct Named {
        std::string_view old_name;
        std::string_view name;
        PlyType type;
    };
    constexpr auto types = std::to_array<Named>({{"char", "int8", {Signed, 1}},
                                                 {"uchar", "uint8", {Unsigned, 1}},
                                                 {"short", "int16", {Signed, 2}},
                                                 {"ushort", "uint16", {Unsigned, 2}},
                                                 {"int", "int32", {Signed, 4}},
                                                 {"uint", "uint32", {Unsigned, 4}},
                                                 {"float", "float32", {Real, 4}},
                                                 {"double", "float64", {Real, 8}}});
    const std::string name = folded(word);
    const auto found =
        std::ranges::find_if(types, [&](const Named& each) { return name == each.old_name || name == each.name; });
    if (found == types.end()) {
        words.expected("a type such as float or uchar", word);
    }
    return found->type;
}

PlyProperty read_ply_property(Words& words) {
    PlyProperty property;
    std::string_view word = words.word_on_line();
    if (folded(word) == "list") {
        word = words.word_on_line();
        property.count_type = ply_type_of(word, words);
        word = words.word_on_line();
    }
    property.type = ply_type_of(word, words);
    property.name = folded(words.word_on_line());
    return property;
}

PlyElement read_ply_element(Words& words) {
    PlyElement element{.name = folded(words.word_on_line())};
    const std::string_view word = words.word_on_line();
    const std::optional<uint64_t> count = parse_integer<uint64_t>(word);
    if (!count) {
        words.expected("the element's count", word);
    }
    if (*count > limits::accessor_elements) {
        fail(ErrorCode::LimitExceeded, "found {} rows of {}, expected at most {}", *count, quote(element.name),
             limits::accessor_elements);
    }
    element.count = *count;
    return element;
}

[[noreturn]] void fail_truncated(const PlyElement& element, uint64_t rows) {
    fail(ErrorCode::Malformed,
         "the file is truncated or damaged: found {} rows of {}, expected the {} that its header states", rows,
         quote(element.name), element.count);
}

bool is_list_length(double count, size_t bytes_left) {
    return count >= 0 && count <= static_cast<double>(bytes_left);
}

}  // namespace

std::optional<size_t> PlyElement::find(std::initializer_list<std::string_view> names, bool is_list) const {
    const auto found = std::ranges::find_if(properties, [&](const PlyProperty& property) {
        return property.count_type.has_value() == is_list && std::ranges::find(names, property.name) != names.end();
    });
    return found == properties.end() ? std::nullopt : std::optional<size_t>(found - properties.begin());
}

PlyTable::PlyTable(const Bytes& file) : file_(without_byte_order_mark(as_text(file.span))) {
    size_t start = read_header();
    std::erase_if(elements_,
                  [](const PlyElement& element) { return element.count == 0 || element.properties.empty(); });
    if (encoding_ == Encoding::Ascii) {
        find_ascii_rows(start);
        return;
    }
    for (PlyElement& element : elements_) {
        start = find_binary_rows(element, start);
    }
}

size_t PlyTable::read_header() {
    constexpr size_t most_elements = 256;
    Words words(file_, file_);
    if (const std::string_view first = words.word(); folded(first) != "ply") {
        fail(ErrorCode::Malformed, R"(found a file that starts with {}, expected "ply")", quote(file_.substr(0, 16)));
    }
    words.line();
    for (std::string keyword = folded(words.word()); keyword != "end_header"; keyword = folded(words.word())) {
        if (keyword == "format") {
            constexpr auto names =
                std::to_array<std::string_view>({"ascii", "binary_little_endian", "binary_big_endian"});
            const std::string name = folded(words.word_on_line());
            const auto found = std::ranges::find(names, name);
            if (found == names.end()) {
                words.expected("ascii, binary_little_endian or binary_big_endian", name);
            }
            encoding_ = static_cast<Encoding>(found - names.begin());
        } else if (keyword == "element" && elements_.size() < most_elements) {
            elements_.push_back(read_ply_element(words));
        } else if (keyword == "property" && !elements_.empty()) {
            elements_.back().properties.push_back(read_ply_property(words));
        } else if (keyword == "comment" && folded(words.word_on_line()) == "texturefile") {
            texture_files_.emplace_back(words.line());
        } else if (keyword.empty() || keyword.find("element") != std::string::npos ||
                   keyword.find("property") != std::string::npos) {
            words.expected(R"("end_header")", keyword);
        }
        words.line();  // Some exporters write their name without "comment".
    }
    words.line();
    // Binary data may itself start with a line break, so only one is taken.
    const size_t end = file_.size() - words.rest().size();
    const bool has_line_feeds = file_.substr(0, end).find('\n') != std::string_view::npos;
    return std::min(end + (has_line_feeds && words.rest().starts_with("\r\n") ? 2 : 1), file_.size());
}

/// Each row is a line that is not blank.
void PlyTable::find_ascii_rows(size_t start) {
    const std::vector<std::string_view> blocks = split_into_blocks(file_.substr(start));
    const auto skip_line = [](Words& words) {
        const bool has_one = !words.word().empty();
        words.line();
        return has_one;
    };
    std::vector<uint64_t> first_lines(blocks.size() + 1);
    parallel_for_each(blocks.size(), 1, [&](size_t i) {
        uint64_t count = 0;
        for (Words words(blocks[i], file_); skip_line(words);) {
            ++count;
        }
        first_lines[i + 1] = count;
    });
    std::partial_sum(first_lines.begin(), first_lines.end(), first_lines.begin());

    uint64_t first = 0;
    for (PlyElement& element : elements_) {
        if (first + element.count > first_lines.back()) {
            fail_truncated(element, first_lines.back() - first);
        }
        element.chunk_starts.resize((element.count + chunk_rows - 1) / chunk_rows);
        for_each_chunk(element.count, chunk_rows, [&](size_t chunk, size_t row, size_t) {
            const size_t block = std::ranges::upper_bound(first_lines, first + row) - first_lines.begin() - 1;
            Words words(blocks[block], file_);
            for (uint64_t line = first_lines[block]; line < first + row; ++line) {
                skip_line(words);
            }
            element.chunk_starts[chunk] = words.rest().data() - file_.data();
        });
        first += element.count;
    }
}

uint64_t PlyTable::binary_row_end(const PlyElement& element, uint64_t at) const {
    for (const PlyProperty& property : element.properties) {
        double count = 1;
        if (property.count_type) {
            at += property.count_type->size;
            count = at <= file_.size() ? binary_value(*property.count_type, at - property.count_type->size) : -1;
        }
        if (!is_list_length(count, file_.size())) {
            return UINT64_MAX;
        }
        at += static_cast<uint64_t>(count) * property.type.size;
    }
    return at;
}

size_t PlyTable::find_binary_rows(PlyElement& element, size_t start) const {
    // Mostly every row is as long as the first, which all cores can check.
    const uint64_t stride = std::min<uint64_t>(binary_row_end(element, start) - start, UINT32_MAX);
    const auto have_that_stride = [&](size_t begin, size_t end) {
        while (begin < end && binary_row_end(element, start + begin * stride) == start + (begin + 1) * stride) {
            ++begin;
        }
        return begin == end;
    };
    const bool has_lists =
        std::ranges::any_of(element.properties, [](const PlyProperty& each) { return each.count_type.has_value(); });
    const bool is_regular =
        start + element.count * stride <= file_.size() &&
        (!has_lists || parallel_reduce(element.count, import_grain, have_that_stride, std::logical_and()));
    uint64_t at = start;
    for (uint64_t row = 0; row < element.count;) {
        if (row % chunk_rows == 0) {
            element.chunk_starts.push_back(at);
        }
        const uint64_t rows = is_regular ? std::min<uint64_t>(chunk_rows, element.count - row) : 1;
        at = is_regular ? at + rows * stride : binary_row_end(element, at);
        if (at > file_.size()) {
            fail_truncated(element, row);
        }
        row += rows;
    }
    return at;
}

double PlyTable::binary_value(PlyType type, size_t at) const {
    std::array<char, 8> swapped{};
    const char* bytes = &file_[at];
    if (encoding_ == Encoding::BigEndian) {
        std::reverse_copy(bytes, bytes + type.size, swapped.begin());
        bytes = swapped.data();
    }
    const bool is_signed = type.kind == PlyType::Kind::Signed;
    switch (type.size) {
        case 1:
            return is_signed ? read_as<int8_t>(bytes) : read_as<uint8_t>(bytes);
        case 2:
            return is_signed ? read_as<int16_t>(bytes) : read_as<uint16_t>(bytes);
        case 4:
            if (type.kind == PlyType::Kind::Real) {
                return read_as<float>(bytes);
            }
            return is_signed ? static_cast<double>(read_as<int32_t>(bytes)) : read_as<uint32_t>(bytes);
        default:
            return read_as<double>(bytes);
    }
}

size_t PlyTable::read_row(const PlyElement& element, size_t at, PlyRow& row) const {
    const bool is_ascii = encoding_ == Encoding::Ascii;
    while (is_ascii && is_blank(file_[at])) {
        ++at;
    }
    Words words(file_.substr(at), file_);
    const auto next = [&](PlyType type) {
        return is_ascii ? words.number() : binary_value(type, std::exchange(at, at + type.size));
    };
    row.values.clear();
    row.starts.resize(element.properties.size() + 1);
    uint32_t* start = row.starts.data();
    for (const PlyProperty& property : element.properties) {
        const double count = property.count_type ? next(*property.count_type) : 1;
        if (!is_list_length(count, file_.size())) {
            words.expected("the length of a list", text("{}", count));
        }
        for (auto left = static_cast<size_t>(count); left > 0; --left) {
            row.values.push_back(next(property.type));
        }
        *++start = row.values.size();
    }
    if (!is_ascii) {
        return at;
    }
    words.line();
    return words.rest().data() - file_.data();
}

const PlyElement* PlyTable::find(std::string_view name) const {
    const auto found = std::ranges::find(elements_, name, &PlyElement::name);
    return found == elements_.end() ? nullptr : &*found;
}

void PlyTable::read(const PlyElement& element, const std::function<void(size_t, const PlyRow&)>& visit) const {
    for_each_chunk(element.count, chunk_rows, [&](size_t chunk, size_t begin, size_t end) {
        PlyRow row;
        for (size_t at = element.chunk_starts[chunk]; begin < end; ++begin) {
            at = read_row(element, at, row);
            visit(begin, row);
        }
    });
}

PlyRow PlyTable::first_row(const PlyElement& element) const {
    PlyRow row;
    read_row(element, element.chunk_starts.front(), row);
    return row;
}

}  // namespace bindery::asset
