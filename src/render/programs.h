#pragma once

#include <bindery/gpu/device.h>

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace bindery::render {

/// All of shaders/ but the resource table's files, which the binding kit has.
std::span<const gpu::ShaderFile> embedded_shaders();

/// The files of one WGSL module, by their paths under shaders/.
using ShaderFiles = std::vector<std::string_view>;

/// The renderer's shaders and pipelines. Passes ask for all that they will need, and then `compile` makes what is
/// missing on all cores. Whatever was made once is kept.
class Programs {
public:
    Programs(gpu::Device device, std::span<const gpu::ShaderFile> shaders);

    /// Each result lives as long as this object, and is null until the next `compile`. Leave `desc.module` empty, and
    /// point its strings at literals.
    const gpu::ComputePipeline* request(const ShaderFiles& files, gpu::ComputePipelineDesc desc);
    const gpu::RenderPipeline* request(const ShaderFiles& files, gpu::RenderPipelineDesc desc);
    /// Parses a module ahead of knowing which of its pipelines will be needed.
    void request(const ShaderFiles& files);

    bool has_work() const { return !jobs_.empty(); }
    void compile();

    /// The WGSL of every module that has been asked for, by a name made from its files.
    std::map<std::string, gpu::ComposedShader> sources() const;

private:
    struct Module {
        ShaderFiles files;
        std::mutex mutex;
        gpu::ShaderModule made;
    };

    Module& module(const ShaderFiles& files);
    WGPUShaderModule parse(Module& module);

    gpu::Device device_;
    gpu::ShaderLibrary library_;
    std::map<std::string, Module> modules_;
    std::map<std::string, gpu::ComputePipeline> compute_pipelines_;
    std::map<std::string, gpu::RenderPipeline> render_pipelines_;
    std::vector<std::function<void()>> jobs_;
};

}  // namespace bindery::render
