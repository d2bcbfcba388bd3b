#pragma once

#include <bindery/gpu/device.h>

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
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

    /// One for another thread. Whatever either makes, both have. Any thread may call this.
    Programs sibling() const { return Programs(cache_); }

    /// Each result lives as long as this object, and is not to be read until the next `compile`.
    /// Leave `desc.module` empty, and
    /// point its strings at literals.
    const gpu::ComputePipeline* request(const ShaderFiles& files, gpu::ComputePipelineDesc desc);
    const gpu::RenderPipeline* request(const ShaderFiles& files, gpu::RenderPipelineDesc desc);
    /// Parses a module ahead of knowing which of its pipelines will be needed, for those that set these overrides.
    void anticipate(const ShaderFiles& files, std::vector<gpu::Constant> constants = {});

    bool has_work() const { return !jobs_.empty(); }
    void compile();
    /// In a browser, which has no threads for `compile`, this does its work in the background. Elsewhere it does
    /// nothing. The pipelines may be used at once, but it is quicker to wait while `is_compiling`.
    void start();
    static bool is_compiling();

    /// The WGSL of every module that has been asked for, by a name made from its files.
    std::map<std::string, gpu::ComposedShader> sources() const;

private:
    struct Module {
        ShaderFiles files;
        std::mutex mutex;
        std::optional<std::vector<std::string>> guards;
        /// By the guards that are false.
        std::map<std::vector<std::string>, gpu::ShaderModule> variants;
    };

    template <class Pipeline>
    struct Slot {
        std::mutex mutex;
        Pipeline made;
    };

    struct Cache {
        Cache(gpu::Device owner, std::span<const gpu::ShaderFile> shaders)
            : device(std::move(owner)), library(shaders) {}

        Module& module(const ShaderFiles& files);
        WGPUShaderModule parse(Module& module, std::span<const gpu::Constant> constants) const;

        const gpu::Device device;
        const gpu::ShaderLibrary library;
        std::mutex mutex;  ///< For the maps. Each entry has its own, which is held while it is made.
        std::map<std::string, Module> modules;
        std::map<std::string, Slot<gpu::ComputePipeline>> compute_pipelines;
        std::map<std::string, Slot<gpu::RenderPipeline>> render_pipelines;
    };

    explicit Programs(std::shared_ptr<Cache> cache) : cache_(std::move(cache)) {}

    template <class Pipeline, class Make>
    const Pipeline* request(Slot<Pipeline>& slot, const ShaderFiles& files, Make make);

    std::shared_ptr<Cache> cache_;
    std::set<const void*> requested_;
    std::vector<std::function<void()>> jobs_;
};

}  // namespace bindery::render
