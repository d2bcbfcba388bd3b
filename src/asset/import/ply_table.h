#pragma once

// The container of a PLY file (Turk 1994): a header, and then a table of rows for each element that it names.

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace bindery::asset {

struct PlyType {
    enum class Kind : uint8_t { Signed, Unsigned, Real };

    Kind kind = Kind::Real;
    uint8_t size = 4;
};

struct PlyProperty {
    std::string name;  ///< In lower case, as an element's is.
    PlyType type;
    std::optional<PlyType> count_type;  ///< Of a list.
};

struct PlyElement {
    std::string name;
    uint64_t count = 0;
    std::vector<PlyProperty> properties;
    /// Where each chunk of rows starts in the file.
    std::vector<size_t> chunk_starts;

    /// The first property with one of these names that is a list, or that is none.
    std::optional<size_t> find(std::initializer_list<std::string_view> names, bool is_list = false) const;
};

/// The values of one row.
struct PlyRow {
    std::vector<double> values;
    std::vector<uint32_t> starts;  ///< Of each property's, and then their end.

    double operator[](size_t property) const { return values[starts[property]]; }
    std::span<const double> list(size_t property) const {
        return std::span(values).subspan(starts[property], starts[property + 1] - starts[property]);
    }
};

/// Throws ErrorCode::Malformed, or LimitExceeded, for a file that breaks the format.
class PlyTable {
public:
    static constexpr size_t chunk_rows = size_t{1} << 13;

    /// Reads the header, and finds the rows.
    explicit PlyTable(const Bytes& file);

    /// Null if there is none of that name, or it has no rows.
    const PlyElement* find(std::string_view name) const;
    /// The names that "comment TextureFile" lines give.
    const std::vector<std::string>& texture_files() const { return texture_files_; }

    /// Calls `visit` with each row and its number. Chunks are read on all cores, each in order.
    void read(const PlyElement& element, const std::function<void(size_t, const PlyRow&)>& visit) const;
    PlyRow first_row(const PlyElement& element) const;

private:
    enum class Encoding : uint8_t { Ascii, LittleEndian, BigEndian };

    size_t read_header();
    void find_ascii_rows(size_t start);
    size_t find_binary_rows(PlyElement& element, size_t start) const;
    /// The end of the row that starts here, or past the file's end if it does not fit.
    uint64_t binary_row_end(const PlyElement& element, uint64_t at) const;
    double binary_value(PlyType type, size_t at) const;
    /// Returns where the next row starts.
    size_t read_row(const PlyElement& element, size_t at, PlyRow& row) const;

    std::string_view file_;
    Encoding encoding_ = Encoding::Ascii;
    std::vector<PlyElement> elements_;
    std::vector<std::string> texture_files_;
};

}  // namespace bindery::asset
