#include "gpu/kit_fixture.h"

namespace bindery::test {

TEST(ShaderLibrary, IncludesEachFileOnceAndHoistsDirectives) {
    ShaderLibrary library;
    library.add("a", "#include \"b\"\n#include \"c\"\nconst a = 1;");
    library.add("b", "enable f16; requires x,\n  y; const b = 2;\n  #include \"a\"\n#include \"c\"\n");
    library.add("c", "/* /* */\n#include \"absent\"\nenable nothing;\n*/\r\ndiagnostic(off, z);\r\n");
    const ComposedShader shader = library.compose({"a", "c"});
    EXPECT_EQ(shader.files, (std::vector<std::string>{"a", "c", "b"}));
    EXPECT_TRUE(shader.code.starts_with("diagnostic(off, z);\nenable f16;\n requires x,\n  y;\nconst a = 1;\n"));
    EXPECT_NE(shader.code.find("const b = 2;"), std::string::npos);
    EXPECT_EQ(shader.locate(1), "c:5");
    EXPECT_EQ(shader.locate(4), "b:2");
    EXPECT_EQ(shader.locate(5), "a:3");
}

TEST(ShaderLibrary, NamesWhoAskedForAMissingFile) {
    ShaderLibrary library;
    library.add("a", "\n#include \"b\"");
    library.add("open", "#include <b>");
    EXPECT_TRUE(fails_with(ErrorCode::NotFound, "a:2 asks for \"b\"", [&] { library.compose({"a"}); }));
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "open:1", [&] { library.compose({"open"}); }));
}

TEST(ShaderLibrary, ErrorsAreAtTheAuthorsLine) {
    ShaderLibrary library;
    library.add("syntax.wgsl", "// one\n\nfn f() { let x = ; }\n");
    library.add("types.wgsl", "\nfn f() -> bool {\n\n    return tableDimensions(0u);\n}\n");
    const auto compile = [&](std::string_view name) {
        return [&, name] { core_device().create_shader(library, {.files = {"table/arrays.wgsl", name}}); };
    };
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "syntax.wgsl:3:", compile("syntax.wgsl")));
    if (on_dawn) {
        EXPECT_TRUE(fails_with(ErrorCode::Validation, "types.wgsl:4:", compile("types.wgsl")));
        return;
    }
    EXPECT_TRUE(fails_with(ErrorCode::Validation, " 3 │ fn f()", compile("syntax.wgsl")));
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "types.wgsl:2:", compile("types.wgsl")));
    EXPECT_TRUE(fails_with(ErrorCode::Validation, " 4 │ │     return", compile("types.wgsl")));
}

TEST(Pipelines, ThrowWithTheirLabel) {
    const Device& device = core_device();
    const ShaderModule module = device.create_shader(ShaderLibrary(test_shader_files()), {.files = {"store.wgsl"}});
    EXPECT_TRUE(fails_with(ErrorCode::Validation, "pipeline 'bare'",
                           [&] { device.create_compute_pipeline({.label = "bare", .module = module}); }));
    EXPECT_TRUE(fails_with(ErrorCode::Unsupported, "immediates",
                           [&] { device.create_compute_pipeline({.module = module, .immediate_size = 4}); }));
}

TEST(Pipelines, Use64BitAtomicsInTrustedCode) {
    const Device& device = best_device();
    if (!device.capabilities().atomics64) {
        GTEST_SKIP() << "the device has no 64-bit atomics";
    }
    ShaderLibrary library;
    library.add("max", R"(
        @group(0) @binding(0) var<storage, read_write> most: atomic<u64>;
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
            atomicMax(&most, (u64(i) << 32u) | (atomicLoad(&most) & 0lu) | u64(10u - i));
        })");
    WGPUBindGroupLayout layout = device.layout("most", {entry::storage(stage::compute)});
    const ShaderModule module =
        device.create_shader(library, {.files = {"max"}, .bound_loops = false, .check_bounds = false});
    const Buffer most = buffer_of<uint32_t>(device, {0, 0});
    Encoder encoder(device);
    {
        ComputePass pass = encoder.compute_pass("max");
        pass.set_pipeline(device.create_compute_pipeline({.module = module, .groups = {layout}}));
        pass.set_group(0, device.group(layout, {most}));
        pass.dispatch(1);
    }
    encoder.submit();
    EXPECT_EQ(read_words(device, most), (std::vector<uint32_t>{3, 7}));
}

TEST(ComposedShader, BranchesOfFalseOverridesAreEmptied) {
    ComposedShader shader{.code =
                              "if (A) { a(); { /* } /* */ } */ } // }\n b(); } else if(B&&f(x)){ if (A) {c();} }\n"
                              "if (A || x) {d();} if (A && x) || y {e();} if (!A) {f();} // if (C) {\n"
                              "motif (A) {g();} if (AB) {h();}"};
    EXPECT_EQ(shader.guards(), (std::vector<std::string>{"A", "AB", "B"}));
    shader.remove_branches(std::vector<std::string>{"A"});
    std::erase(shader.code, ' ');
    EXPECT_EQ(shader.code,
              "if(A){\n}elseif(B&&f(x)){if(A){}}\nif(A||x){d();}if(A&&x)||y{e();}if(!A){f();}//if(C){\n"
              "motif(A){g();}if(AB){h();}");
}

}  // namespace bindery::test
