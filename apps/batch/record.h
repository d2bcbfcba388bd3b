#pragma once

// A line of results.jsonl. docs/batch.md is its specification.

#include <bindery/error.h>

#include <optional>
#include <vector>

#include "inputs.h"

namespace bindery::batch {

struct Timings {
    double load_ms = 0;
    double first_view_ms = 0;
    double other_views_ms = 0;
    double save_ms = 0;
    double total_ms = 0;
};

struct Record {
    std::string input;
    std::string source;  ///< It is empty in the records of 0.1.0, as are the checksums and `program`.
    std::string folder;
    std::vector<std::string> outputs;
    std::vector<Warning> warnings;
    std::vector<std::string> files;
    std::string fingerprint;
    std::string source_checksum;
    std::string outputs_checksum;
    std::string program;
    float exposure = 1.0F;  ///< This and the next two are written, but not read.
    std::string raster;
    Timings timings;
    std::string code;   ///< Empty if all went well.
    std::string error;  ///< Likewise.

    static Record failure(const Job& job, std::string code, std::string error);
    /// Nothing for a line that a kill or a power cut left unfinished. Throws ErrorCode::Malformed for one that is not a
    /// record that this release knows.
    static std::optional<Record> parse(std::string_view line);

    bool is_ok() const { return code.empty(); }
    /// With its line break.
    std::string line() const;
};

/// Record::code for an error of the library.
std::string code_word(ErrorCode code);

}  // namespace bindery::batch
