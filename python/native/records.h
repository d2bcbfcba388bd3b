#pragma once

// Which dataclass stands for each struct, and the fields that they share.

#include <bindery/bindery.h>
#include <nanobind/nanobind.h>

namespace bindery::python {

template <class T>
struct Record {};

#define FIELD(member) visitor(#member, value.member)
#define BINDERY_RECORD(Type, dataclass, ...)                                             \
    template <>                                                                          \
    struct Record<Type> {                                                                \
        static constexpr auto name = nanobind::detail::const_name("bindery." dataclass); \
        static void visit(auto& value, const auto& visitor) { __VA_ARGS__; }             \
    }

BINDERY_RECORD(NodeId, "values.NodeId", FIELD(index), FIELD(generation));
BINDERY_RECORD(MeshId, "values.MeshId", FIELD(index), FIELD(generation));
BINDERY_RECORD(MaterialId, "values.MaterialId", FIELD(index), FIELD(generation));
BINDERY_RECORD(ImageId, "values.ImageId", FIELD(index), FIELD(generation));
BINDERY_RECORD(ModelId, "values.ModelId", FIELD(index), FIELD(generation));
BINDERY_RECORD(DecalId, "values.DecalId", FIELD(index), FIELD(generation));
BINDERY_RECORD(EmitterId, "values.EmitterId", FIELD(index), FIELD(generation));
BINDERY_RECORD(Transform, "values.Transform", FIELD(translation), FIELD(rotation), FIELD(scale));
BINDERY_RECORD(Bounds, "values.Bounds", FIELD(min), FIELD(max));
BINDERY_RECORD(Light, "values.Light", FIELD(type), FIELD(color), FIELD(intensity), FIELD(range),
               FIELD(inner_cone_angle), FIELD(outer_cone_angle));
BINDERY_RECORD(Sampler, "values.Sampler", FIELD(wrap_u), FIELD(wrap_v), FIELD(mag), FIELD(min), FIELD(mip));
BINDERY_RECORD(MaterialTexture, "values.Texture", FIELD(role), FIELD(image), FIELD(sampler), FIELD(uv_set),
               FIELD(offset), FIELD(rotation), FIELD(scale));
BINDERY_RECORD(Material, "values.Material", FIELD(name), FIELD(base_color), FIELD(metallic), FIELD(roughness),
               FIELD(emissive), FIELD(emissive_strength), FIELD(normal_scale), FIELD(occlusion_strength),
               FIELD(alpha_mode), FIELD(alpha_cutoff), FIELD(double_sided), FIELD(unlit), FIELD(specular_glossiness),
               FIELD(ior), FIELD(specular), FIELD(specular_color), FIELD(clearcoat), FIELD(clearcoat_roughness),
               FIELD(clearcoat_normal_scale), FIELD(sheen_color), FIELD(sheen_roughness), FIELD(transmission),
               FIELD(thickness), FIELD(attenuation_distance), FIELD(attenuation_color), FIELD(dispersion),
               FIELD(diffuse_transmission), FIELD(diffuse_transmission_color), FIELD(iridescence),
               FIELD(iridescence_ior), FIELD(iridescence_thickness_min), FIELD(iridescence_thickness_max),
               FIELD(anisotropy), FIELD(anisotropy_rotation), FIELD(textures));
BINDERY_RECORD(Decal, "values.Decal", FIELD(image), FIELD(normal_map), FIELD(roughness_map), FIELD(position),
               FIELD(direction), FIELD(up), FIELD(size), FIELD(fov), FIELD(depth), FIELD(color), FIELD(roughness),
               FIELD(extras));
BINDERY_RECORD(DecalFile, "values.DecalFile", FIELD(decals), FIELD(model), FIELD(extras));
BINDERY_RECORD(Emitter, "values.Emitter", FIELD(image), FIELD(count), FIELD(loops), FIELD(start), FIELD(lifetime),
               FIELD(position), FIELD(radius), FIELD(velocity), FIELD(spread), FIELD(gravity), FIELD(drag), FIELD(size),
               FIELD(first_color), FIELD(last_color));
BINDERY_RECORD(Style, "nodes.Style", FIELD(color), FIELD(highlighted), FIELD(ghosted));
BINDERY_RECORD(Hit, "values.Hit", FIELD(node), FIELD(position), FIELD(normal), FIELD(distance));
BINDERY_RECORD(Pick, "values.Pick", FIELD(node), FIELD(decal), FIELD(position), FIELD(normal));
BINDERY_RECORD(MeshPart, "mesh.MeshPart", FIELD(topology), FIELD(positions), FIELD(normals), FIELD(tangents),
               FIELD(uvs), FIELD(second_uvs), FIELD(colors), FIELD(indices), FIELD(material));
BINDERY_RECORD(Lens, "camera.Lens", FIELD(orthographic), FIELD(yfov), FIELD(ymag), FIELD(znear), FIELD(zfar),
               FIELD(aspect), FIELD(shift), FIELD(pixel_aspect), FIELD(distortion));
BINDERY_RECORD(SceneObject, "values.SceneObject", FIELD(id), FIELD(node), FIELD(bounds));
BINDERY_RECORD(Camera, "camera.Camera", FIELD(position), FIELD(rotation), FIELD(lens));
BINDERY_RECORD(SectionPlane, "look.SectionPlane", FIELD(point), FIELD(normal));
// Of these three, `read_look` reads the members that are settings.
BINDERY_RECORD(Section, "look.Section", FIELD(planes));
BINDERY_RECORD(Ground, "look.Ground", FIELD(level));
BINDERY_RECORD(Look, "look.Look", FIELD(up), FIELD(ground), FIELD(section));
BINDERY_RECORD(Warning, "errors.BinderyWarning", FIELD(code), FIELD(cause), FIELD(pointer), FIELD(file));
BINDERY_RECORD(AssetInfo::Animation, "reports.Animation", FIELD(name), FIELD(duration));
BINDERY_RECORD(AssetInfo, "reports.AssetInfo", FIELD(generator), FIELD(copyright), FIELD(nodes), FIELD(meshes),
               FIELD(primitives), FIELD(vertices), FIELD(triangles), FIELD(materials), FIELD(textures), FIELD(images),
               FIELD(skins), FIELD(lights), FIELD(scenes), FIELD(cameras), FIELD(animations), FIELD(variants),
               FIELD(extensions_used), FIELD(extensions_required), FIELD(extensions_ignored), FIELD(xmp_packets),
               FIELD(files), FIELD(warnings), FIELD(front));
BINDERY_RECORD(gpu::AdapterInfo, "reports.Adapter", FIELD(name), FIELD(driver), FIELD(backend), FIELD(is_cpu));
BINDERY_RECORD(FrameStats::Pass, "reports.PassTime", FIELD(name), FIELD(milliseconds));
BINDERY_RECORD(FrameStats, "reports.FrameStats", FIELD(draws), FIELD(bind_groups_created), FIELD(bind_group_sets),
               FIELD(upload_bytes), FIELD(texture_bytes), FIELD(tiles), FIELD(redraws), FIELD(buffer_bytes),
               FIELD(reduced_images), FIELD(dropped_levels), FIELD(rays), FIELD(exposure), FIELD(focus),
               FIELD(warnings), FIELD(gpu_milliseconds), FIELD(passes));

#undef BINDERY_RECORD
#undef FIELD

}  // namespace bindery::python
