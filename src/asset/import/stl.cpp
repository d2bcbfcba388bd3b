#include "asset/import/stl.h"

#include "asset/import/weld.h"
#include "asset/import/words.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

// A binary file has a comment, a count and the facets. Each has a normal, three corners and two spare bytes.
constexpr size_t stl_comment_bytes = 80;
constexpr size_t stl_header_bytes = stl_comment_bytes + 4;
constexpr size_t facet_bytes = 50;

uint64_t stated_facets(std::string_view file) {
    return read_as<uint32_t>(&file[stl_comment_bytes]);
}

void add_solid(GltfWriter& writer, const std::string& name, MeshData mesh) {
    const uint32_t material = writer.add_default_material(mesh);
    writer.add_node({.name = name, .mesh = writer.add_mesh(name, {{std::move(mesh), material}})});
}

/// Materialise Magics puts "COLOR=" and the part's colour in the comment. A facet whose top spare bit is clear has its
/// own, in 5 bits a channel. Other exporters leave anything in those bytes.
void add_facet_colors(std::string_view file, MeshData& mesh) {
    constexpr std::string_view mark = "COLOR=";
    const size_t at = file.substr(0, stl_comment_bytes - 3).find(mark);
    if (at == std::string_view::npos) {
        return;
    }
    const auto channel = [&](size_t i) {
        return static_cast<float>(static_cast<uint8_t>(file[at + mark.size() + i])) / 255;
    };
    const VertexColor usual = vertex_color({channel(0), channel(1), channel(2), 1});
    const auto spare_bits = [&](size_t corner) {
        return read_as<uint16_t>(&file[stl_header_bytes + (corner / 3 + 1) * facet_bytes - 2]);
    };
    mesh.gather_vertices(mesh.indices);
    mesh.indices = Array<uint32_t>::generate(mesh.indices.size(), std::identity());
    mesh.is_welded = false;
    bool has_any = false;
    for (size_t corner = 0; corner < mesh.indices.size() && !has_any; corner += 3) {
        has_any = spare_bits(corner) != 0;
    }
    mesh.colors = Array<VertexColor>::generate(mesh.indices.size(), [&](size_t corner) {
        const uint32_t bits = spare_bits(corner);
        return has_any && bits < 0x8000 ? vertex_color(Vec4(bits & 31, (bits >> 5) & 31, bits >> 10, 31) / 31.0F)
                                        : usual;
    });
}

void read_binary_stl(std::string_view file, GltfWriter& writer) {
    if (file.size() < stl_header_bytes) {
        fail(ErrorCode::Malformed, "the file is truncated: found {} bytes, expected an STL header of {}", file.size(),
             stl_header_bytes);
    }
    const uint64_t room = file.size() - stl_header_bytes;
    // A program that streams its facets may never come back to count them.
    const uint64_t count =
        stated_facets(file) == 0 && room % facet_bytes == 0 ? room / facet_bytes : stated_facets(file);
    if (count * facet_bytes > room) {
        fail(ErrorCode::Malformed,
             "the file is truncated, or is no STL file: found room for {} triangles, expected the {} that its header "
             "states",
             room / facet_bytes, count);
    }
    check_triangle_count(count);
    MeshData mesh = MeshData::of(weld(3 * count, [&](size_t corner, std::span<Vec3> positions) {
        for (Vec3& position : positions) {
            position =
                read_as<Vec3>(&file[stl_header_bytes + corner / 3 * facet_bytes + (corner % 3 + 1) * sizeof(Vec3)]);
            ++corner;
        }
    }));
    add_facet_colors(file, mesh);
    add_solid(writer, "", std::move(mesh));
}

struct SolidStart {
    std::string name;
    size_t corner = 0;
};

/// What one block of an ASCII file holds, besides its corners.
struct StlBlock {
    std::vector<SolidStart> solids;
    size_t loops = 0;
    std::string_view last_keyword;
};

bool is_keyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, {}, [](char letter) { return static_cast<char>(letter | ' '); });
}

StlBlock read_stl_block(Words words, std::vector<Vec3>& corners) {
    StlBlock block;
    for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
        block.last_keyword = word;
        if (is_keyword(word, "vertex")) {
            corners.push_back(DVec3{words.number(), words.number(), words.number()});
        } else if (is_keyword(word, "normal") || is_keyword(word, "color")) {
            // Old C libraries write NaN as "-1.#IND".
            for (int i = 0; i < 3; ++i) {
                words.word_on_line();
            }
        } else if (is_keyword(word, "endloop")) {
            ++block.loops;
        } else if (is_keyword(word, "solid")) {
            block.solids.push_back({std::string(words.line()), corners.size()});
        } else if (is_keyword(word, "endsolid") || is_keyword(word, "end")) {
            words.line();
        } else if (std::ranges::none_of(std::array{"facet", "outer", "loop", "endfacet"},
                                        [&](std::string_view keyword) { return is_keyword(word, keyword); })) {
            words.expected("a keyword of ASCII STL", word);
        }
    }
    return block;
}

void read_ascii_stl(std::string_view file, GltfWriter& writer, WarningLog& warnings) {
    const std::vector<std::string_view> parts = split_into_blocks(file);
    std::vector<StlBlock> blocks(parts.size());
    std::vector<std::vector<Vec3>> block_corners(parts.size());
    parallel_for_each(parts.size(), 1, [&](size_t i) {
        std::vector<Vec3> found;
        blocks[i] = read_stl_block({parts[i], file}, found);
        block_corners[i] = std::move(found);
    });

    StlBlock whole;
    size_t count = 0;
    for (size_t i = 0; i < blocks.size(); ++i) {
        for (SolidStart& solid : blocks[i].solids) {
            whole.solids.push_back({std::move(solid.name), count + solid.corner});
        }
        count += block_corners[i].size();
        whole.loops += blocks[i].loops;
        whole.last_keyword = blocks[i].last_keyword.empty() ? whole.last_keyword : blocks[i].last_keyword;
    }
    if (is_keyword(whole.last_keyword, "endfacet")) {
        warnings.add("guessed-value", "", R"(the file ends without "endsolid", so it may be truncated)");
    } else if (!is_keyword(whole.last_keyword, "endsolid") && !is_keyword(whole.last_keyword, "end")) {
        Words(file.substr(file.size()), file).expected(R"("endsolid")", {});
    }
    if (count != 3 * whole.loops ||
        std::ranges::any_of(whole.solids, [](const SolidStart& at) { return at.corner % 3 != 0; })) {
        fail(ErrorCode::Malformed, "found {} vertices in {} facets, expected 3 in each", count, whole.loops);
    }
    check_triangle_count(whole.loops);

    const auto corners = Array<Vec3>::join(block_corners);
    block_corners.clear();
    whole.solids.push_back({.corner = count});
    for (size_t i = 0; i + 1 < whole.solids.size(); ++i) {
        const std::span<const Vec3> own(corners.begin() + whole.solids[i].corner,
                                        corners.begin() + whole.solids[i + 1].corner);
        add_solid(writer, whole.solids[i].name, MeshData::of(weld(own)));
    }
}

/// Many binary files start with "solid" too, but their count has a zero byte, and their numbers have more.
bool is_ascii_stl(std::string_view file) {
    const std::string_view start = without_byte_order_mark(file).substr(0, 512);
    return !has_binary_stl_size(file, file.size()) && is_keyword(Words(start, start).word(), "solid") &&
           start.substr(0, start.find_last_not_of('\0')).find('\0') == std::string_view::npos;
}

}  // namespace

bool has_binary_stl_size(std::string_view start, uint64_t file_size) {
    return start.size() >= stl_header_bytes && file_size == stl_header_bytes + stated_facets(start) * facet_bytes;
}

GlbChunks read_stl(const Bytes& file, WarningLog& warnings) {
    GltfWriter writer("STL", warnings);
    if (is_ascii_stl(as_text(file.span))) {
        read_ascii_stl(without_byte_order_mark(as_text(file.span)), writer, warnings);
    } else {
        read_binary_stl(as_text(file.span), writer);
    }
    return writer.finish();
}

}  // namespace bindery::asset
