#include "render/core/programs.h"

#include "base/parallel.h"
#include "base/text.h"
#include "gpu/web/background.h"

namespace bindery::render {

namespace {

std::string name_of(const ShaderFiles& files) {
    std::string name;
    for (const std::string_view file : files) {
        name += name.empty() ? "" : "+";
        name += file;
    }
    return name;
}

// A module's files fix its group layouts, so keys leave those out.
std::string key_of(const ShaderFiles& files, std::string_view entry, const std::vector<gpu::Constant>& constants) {
    std::string key = text("{} {}", name_of(files), entry);
    for (const gpu::Constant& constant : constants) {
        key += text(" {}={}", constant.name, constant.value);
    }
    return key;
}

std::string key_of(const ShaderFiles& files, const gpu::RenderPipelineDesc& desc) {
    std::string key = key_of(files, desc.fragment, desc.constants);
    key += text(" {} {} {}", desc.vertex, desc.depth.write, int{desc.depth.compare});
    key += text(" {} {} {} {} {} {}", int{desc.topology}, int{desc.cull}, int{desc.front_face}, int{desc.color.format},
                int{desc.depth.format}, static_cast<const void*>(desc.groups[2]));
    for (const gpu::VertexLayout& buffer : desc.buffers) {
        key += text(" /{}", buffer.stride);
        for (const gpu::VertexAttribute& attribute : buffer.attributes) {
            key += text(" {}:{}:{}", attribute.location, int{attribute.format}, attribute.offset);
        }
    }
    return key;
}

}  // namespace

Programs::Programs(gpu::Device device, std::span<const gpu::ShaderFile> shaders)
    : cache_(std::make_shared<Cache>(std::move(device), shaders)) {}

template <class Pipeline, class Make>
const Pipeline* Programs::request(Slot<Pipeline>& slot, const ShaderFiles& files, Make make) {
    if (requested_.insert(&slot).second) {
        jobs_.emplace_back([&slot, cache = cache_.get(), source = &cache_->module(files), make]() mutable {
            const std::scoped_lock lock(slot.mutex);
            if (slot.made == nullptr) {
                slot.made = make(*cache, *source);
            }
        });
    }
    return &slot.made;
}

const gpu::ComputePipeline* Programs::request(const ShaderFiles& files, gpu::ComputePipelineDesc desc) {
    const std::scoped_lock lock(cache_->mutex);
    auto& slot = cache_->compute_pipelines[key_of(files, desc.entry, desc.constants)];
    return request(slot, files, [desc = std::move(desc)](const Cache& cache, Module& source) mutable {
        desc.label = desc.entry;
        desc.module = cache.parse(source, desc.constants);
        return cache.device.create_compute_pipeline(desc);
    });
}

const gpu::RenderPipeline* Programs::request(const ShaderFiles& files, gpu::RenderPipelineDesc desc) {
    const std::scoped_lock lock(cache_->mutex);
    auto& slot = cache_->render_pipelines[key_of(files, desc)];
    return request(slot, files, [desc = std::move(desc)](const Cache& cache, Module& source) mutable {
        desc.label = source.files.front();
        desc.module = cache.parse(source, desc.constants);
        return cache.device.create_render_pipeline(desc);
    });
}

void Programs::anticipate(const ShaderFiles& files, std::vector<gpu::Constant> constants) {
    const std::scoped_lock lock(cache_->mutex);
    if (Module* source = &cache_->module(files); requested_.insert(source).second) {
        jobs_.emplace_back(
            [cache = cache_.get(), source, constants = std::move(constants)] { cache->parse(*source, constants); });
    }
}

void Programs::compile() {
    parallel_for(jobs_.size(), 1, [this](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            jobs_[i]();
        }
    });
    jobs_.clear();
}

void Programs::start() {
    gpu::start_in_background([this] { compile(); });
}

bool Programs::is_compiling() {
    return gpu::is_compiling_in_background();
}

std::map<std::string, gpu::ComposedShader> Programs::sources() const {
    std::map<std::string, gpu::ComposedShader> sources;
    const std::scoped_lock lock(cache_->mutex);
    for (const auto& [name, source] : cache_->modules) {
        sources[name] = cache_->library.compose(source.files);
    }
    return sources;
}

Programs::Module& Programs::Cache::module(const ShaderFiles& files) {
    const auto [place, is_new] = modules.try_emplace(name_of(files));
    if (is_new) {
        place->second.files = files;
    }
    return place->second;
}

WGPUShaderModule Programs::Cache::parse(Module& module, std::span<const gpu::Constant> constants) const {
    const std::scoped_lock lock(module.mutex);
    if (!module.guards) {
        module.guards = library.compose(module.files).guards();
    }
    std::vector<std::string> false_guards;
    for (const gpu::Constant& constant : constants) {
        if (constant.value == 0 && std::ranges::binary_search(*module.guards, constant.name)) {
            false_guards.emplace_back(constant.name);
        }
    }
    gpu::ShaderModule& variant = module.variants[false_guards];
    if (variant == nullptr) {
        // Our loops all terminate, and loop bounding would slow the rasteriser's innermost ones.
        variant = device.create_shader(library,
                                       {.files = module.files, .bound_loops = false, .false_overrides = false_guards});
    }
    return variant;
}

}  // namespace bindery::render
