// Real files. A CPU driver takes seconds for each new pipeline, so this compares paths on a few models that together
// use every feature; `./run benchmark agree` compares them on all.

#include <rapidjson/document.h>

#include "stage.h"
#include "support/files.h"

namespace bindery::test {
namespace {

Image framed(Renderer& renderer, const std::filesystem::path& file, Size size = {160, 160}) {
    Scene scene(load(data_dir() / file));
    return renderer.render(scene, Camera::framing(scene.bounds(), 1), size);
}

TEST(PublicData, EveryConformanceCaseThatLoadsDraws) {
    BINDERY_NEEDS_DATA();
    rapidjson::Document manifest;
    manifest.Parse(read_file(data_dir() / "conformance/manifest.json").c_str());
    int drawn = 0;
    for (const auto& entry : manifest.GetArray()) {
        const std::string file = entry["file"].GetString();
        if (entry["loadable"].IsTrue()) {
            // That one case cuts away every fragment.
            const bool is_blank = file.ends_with("Material_AlphaMask_03.gltf");
            EXPECT_EQ(coverage(framed(renderer_for(), "conformance/" + file, {48, 48})) == 0, is_blank) << file;
            ++drawn;
        }
    }
    EXPECT_GT(drawn, 100);
}

TEST(PublicData, CompressedModelsEqualTheirPlainForms) {
    BINDERY_NEEDS_DATA();
    for (const auto& [plain, compressed] :
         {std::pair{"Box/Box.glb", "Box-Draco/Box.gltf"},
          {"RiggedSimple/RiggedSimple.glb", "RiggedSimple-Draco/RiggedSimple.gltf"},
          {"AnimatedMorphCube/AnimatedMorphCube.glb", "AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf"}}) {
        const std::filesystem::path models = "models";
        EXPECT_GT(psnr(framed(renderer_for(), models / plain), framed(renderer_for(), models / compressed)), 42)
            << compressed;
    }
}

TEST(PublicData, AllPathsAgree) {
    BINDERY_NEEDS_DATA();
    const std::vector<std::pair<Path, double>> paths{
        {hardware, 42},
        {instanced, 42},
        {{"dynamic", gpu::LimitSet::Best, {.binding = Binding::Dynamic}}, 42},
        {{"pooled", gpu::LimitSet::Best, {.binding = Binding::Pooled}}, 42},
        {{"rebuild", gpu::LimitSet::Best, {.binding = Binding::Rebuild}}, 42},
        {core_compute, 38}};
    for (const char* model : {"AlphaBlendModeTest/AlphaBlendModeTest.glb", "CesiumMan/CesiumMan.glb",
                              "GlamVelvetSofa/GlamVelvetSofa.glb"}) {
        const std::filesystem::path file = std::filesystem::path("models") / model;
        const Image expected = framed(renderer_for(), file);
        EXPECT_GT(coverage(expected), 0.05);
        for (const auto& [path, least] : paths) {
            EXPECT_GT(psnr(framed(renderer_for(path), file), expected), least) << model << " by " << path;
        }
    }
}

}  // namespace
}  // namespace bindery::test
