#include "shell/painter.h"

#include <bit>
#include <cstring>
#include <glm/common.hpp>

namespace bindery::app {

std::span<const gpu::ShaderFile> shell_shaders();

namespace {

constexpr size_t pictures_kept = 400;

// Dear ImGui keeps 0 for no texture.
ImTextureID id_of(gpu::Slot slot) {
    return slot.index + 1;
}

gpu::Slot slot_of(ImTextureID id) {
    return {static_cast<uint32_t>(id - 1)};
}

}  // namespace

Painter::Painter(const gpu::Device& device, gpu::TableBackend backend, WGPUTextureFormat format)
    : device_(device),
      table_(device, {.backend = backend}),
      layout_(device.layout("window", {gpu::entry::uniform(gpu::stage::vertex | gpu::stage::fragment),
                                       gpu::entry::texture(gpu::stage::fragment)})) {
    const gpu::Slot sampler = table_.insert(gpu::SamplerDesc{WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge});
    const gpu::ShaderModule module =
        device.create_shader(gpu::ShaderLibrary(shell_shaders()), {.files = {"painter.wgsl", table_.shader()}});
    gpu::RenderPipelineDesc desc{.label = "window",
                                 .module = module,
                                 .vertex = "coverWindow",
                                 .fragment = "showPicture",
                                 .groups = {layout_, nullptr, nullptr, table_.layout()},
                                 .constants = {{"SAMPLER", sampler.index}},
                                 .color = {.format = format}};
    backdrop_ = device.create_render_pipeline(desc);
    desc.vertex = "placeWidget";
    desc.fragment = "shadeWidget";
    desc.buffers = {{sizeof(ImDrawVert),
                     {{0, WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos)},
                      {1, WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv)},
                      {2, WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col)}}}};
    desc.color.blend = {{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
                        {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
    widgets_ = device.create_render_pipeline(desc);
}

Painter::Picture Painter::picture(const std::string& name, const std::function<Image()>& read) {
    const auto [entry, is_new] = pictures_.try_emplace(name);
    Cached& cached = entry->second;
    cached.shown_in = ImGui::GetFrameCount();
    if (is_new) {
        try {
            const Image image = read();
            const auto fill = [&](std::span<std::byte> texels) {
                std::memcpy(texels.data(), image.pixels.data(), texels.size());
            };
            cached.picture = {
                id_of(table_.insert(gpu::ImageDesc{.width = image.width, .height = image.height, .fill = fill})),
                ImVec2(image.width, image.height)};
        } catch (const Error&) {
            return {};
        }
    }
    return cached.picture;
}

bool Painter::prepare(const ImDrawData& data) {
    const bool fonts_changed = update_fonts(data);
    evict_pictures();
    const Vec2 scale(data.FramebufferScale.x, data.FramebufferScale.y);
    Drawing drawing{.points = {data.DisplaySize.x, data.DisplaySize.y}};
    const Vec2 pixels = glm::round(drawing.points * scale);
    for (const ImDrawList* list : data.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const Vec2 low = glm::clamp(glm::floor(Vec2(clip.x, clip.y) * scale), Vec2(0.0F), pixels);
            const Vec2 high = glm::clamp(glm::ceil(Vec2(clip.z, clip.w) * scale), low, pixels);
            if (command.ElemCount > 0 && low.x < high.x && low.y < high.y) {
                drawing.draws.push_back(
                    {glm::uvec4(low, high - low), slot_of(command.GetTexID()).index, command.ElemCount,
                     static_cast<uint32_t>(drawing.indices.size() + command.IdxOffset),
                     static_cast<int32_t>(drawing.vertices.size() / sizeof(ImDrawVert) + command.VtxOffset)});
            }
        }
        const std::span vertices = std::as_bytes(std::span(list->VtxBuffer.Data, list->VtxBuffer.Size));
        drawing.vertices.insert(drawing.vertices.end(), vertices.begin(), vertices.end());
        drawing.indices.insert(drawing.indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
    drawing.indices.resize((drawing.indices.size() + 1) / 2 * 2);  // A write is whole words.
    std::swap(drawing, drawing_);
    return fonts_changed || drawing != drawing_;
}

void Painter::paint(WGPUTextureView target, WGPUTextureView scene, Vec2 origin, Size size) {
    // Without a picture, a texel that lies outside the window stands in.
    const std::array frame{drawing_.points, scene != nullptr ? origin : Vec2(-8.0F),
                           scene != nullptr ? Vec2(size.width, size.height) : Vec2(1.0F), Vec2(0.0F)};
    upload(uniforms_, std::as_bytes(std::span(frame)), WGPUBufferUsage_Uniform);
    upload(vertices_, drawing_.vertices, WGPUBufferUsage_Vertex);
    upload(indices_, std::as_bytes(std::span(drawing_.indices)), WGPUBufferUsage_Index);
    gpu::Encoder encoder(device_, {.label = "window"});
    {
        gpu::RenderPass pass = encoder.render_pass({.label = "window", .color = {.view = target}});
        pass.set_pipeline(backdrop_);
        pass.set_group(
            0,
            device_.group(layout_,
                          {uniforms_, scene != nullptr ? scene : device_.default_texture(gpu::DefaultTexture::Black)}));
        pass.set_table(table_);
        pass.draw(3);
        pass.set_pipeline(widgets_);
        pass.set_vertex_buffer(0, vertices_);
        pass.set_index_buffer(indices_, sizeof(ImDrawIdx) == 2 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32);
        for (const Draw& draw : drawing_.draws) {
            pass.set_scissor(draw.scissor.x, draw.scissor.y, draw.scissor.z, draw.scissor.w);
            pass.draw_indexed(draw.indices, 1, draw.first_index, draw.base_vertex, draw.slot);
        }
    }
    encoder.submit();
}

// A font atlas changes only when a new glyph is first shown, so it is simply sent again.
bool Painter::update_fonts(const ImDrawData& data) {
    bool changed = false;
    for (ImTextureData* atlas : *data.Textures) {
        if (atlas->Status == ImTextureStatus_OK || atlas->Status == ImTextureStatus_Destroyed) {
            continue;
        }
        changed = true;
        if (atlas->TexID != ImTextureID_Invalid) {
            table_.remove(slot_of(atlas->TexID));
            atlas->SetTexID(ImTextureID_Invalid);
        }
        if (atlas->Status == ImTextureStatus_WantDestroy) {
            atlas->SetStatus(ImTextureStatus_Destroyed);
            continue;
        }
        const gpu::Texture texture = device_.create_texture({.label = "fonts",
                                                             .width = static_cast<uint32_t>(atlas->Width),
                                                             .height = static_cast<uint32_t>(atlas->Height)});
        device_.write(texture, std::as_bytes(std::span(atlas->Pixels, atlas->GetSizeInBytes())));
        atlas->SetTexID(id_of(table_.insert(gpu::SampledTexture{texture})));
        atlas->SetStatus(ImTextureStatus_OK);
    }
    return changed;
}

void Painter::evict_pictures() {
    if (pictures_.size() > pictures_kept) {
        std::erase_if(pictures_, [&](const auto& entry) {
            const bool stale = entry.second.shown_in != ImGui::GetFrameCount();
            if (stale && entry.second.picture.texture != ImTextureID_Invalid) {
                table_.remove(slot_of(entry.second.picture.texture));
            }
            return stale;
        });
    }
}

void Painter::upload(gpu::Buffer& buffer, std::span<const std::byte> bytes, WGPUBufferUsage usage) const {
    if (buffer.get() == nullptr || wgpuBufferGetSize(buffer) < bytes.size()) {
        buffer = device_.create_buffer(
            {"window", std::bit_ceil(std::max<size_t>(bytes.size(), 16)), usage | WGPUBufferUsage_CopyDst});
    }
    device_.write(buffer, 0, bytes);
}

}  // namespace bindery::app
