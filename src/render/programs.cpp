#include "render/programs.h"

#include "base/parallel.h"
#include "base/text.h"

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
    key += text(" {} {} {} {} {}", int{desc.topology}, int{desc.cull}, int{desc.front_face}, int{desc.color.format},
                static_cast<const void*>(desc.groups[2]));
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
    : device_(std::move(device)), library_(shaders) {}

const gpu::ComputePipeline* Programs::request(const ShaderFiles& files, gpu::ComputePipelineDesc desc) {
    const auto [place, is_new] = compute_pipelines_.try_emplace(key_of(files, desc.entry, desc.constants));
    gpu::ComputePipeline* pipeline = &place->second;
    if (is_new) {
        jobs_.emplace_back([this, pipeline, source = &module(files), desc = std::move(desc)]() mutable {
            desc.label = desc.entry;
            desc.module = parse(*source);
            *pipeline = device_.create_compute_pipeline(desc);
        });
    }
    return pipeline;
}

const gpu::RenderPipeline* Programs::request(const ShaderFiles& files, gpu::RenderPipelineDesc desc) {
    const auto [place, is_new] = render_pipelines_.try_emplace(key_of(files, desc));
    gpu::RenderPipeline* pipeline = &place->second;
    if (is_new) {
        jobs_.emplace_back([this, pipeline, source = &module(files), desc = std::move(desc)]() mutable {
            desc.label = source->files.front();
            desc.module = parse(*source);
            *pipeline = device_.create_render_pipeline(desc);
        });
    }
    return pipeline;
}

void Programs::request(const ShaderFiles& files) {
    jobs_.emplace_back([this, source = &module(files)] { parse(*source); });
}

void Programs::compile() {
    parallel_for(jobs_.size(), 1, [this](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            jobs_[i]();
        }
    });
    jobs_.clear();
}

std::map<std::string, gpu::ComposedShader> Programs::sources() const {
    std::map<std::string, gpu::ComposedShader> sources;
    for (const auto& [name, source] : modules_) {
        sources[name] = library_.compose(source.files);
    }
    return sources;
}

Programs::Module& Programs::module(const ShaderFiles& files) {
    Module& found = modules_[name_of(files)];
    found.files = files;
    return found;
}

WGPUShaderModule Programs::parse(Module& module) {
    const std::scoped_lock lock(module.mutex);
    if (module.made == nullptr) {
        // Our loops all end, and counting their turns would slow the rasteriser's innermost ones.
        module.made = device_.create_shader(library_, {.files = module.files, .bound_loops = false});
    }
    return module.made;
}

}  // namespace bindery::render
