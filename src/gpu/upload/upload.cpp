#include "gpu/upload/upload.h"

#include <cstring>
#include <exception>

#include "base/parallel.h"
#include "gpu/device_state.h"
#include "gpu/upload/plan.h"

namespace bindery::gpu {
namespace {

uint32_t dropped_levels(const Device& device, const ImageDesc& image) {
    uint32_t dropped = 0;
    while (level_size(std::max(image.width, image.height), dropped) > device.limits().maxTextureDimension2D) {
        ++dropped;
    }
    return dropped + std::min(image.dropped_levels, level_count(image.width, image.height) - 1 - dropped);
}

void stage(const MipLevel& level, const StagedRegion& staged, std::span<std::byte> buffer) {
    const UploadRegion& region = staged.region;
    const auto width = static_cast<int32_t>(level.width);
    const auto height = static_cast<int32_t>(level.height);
    const int32_t end = region.x + static_cast<int32_t>(region.to.width);
    const size_t inside_begin = size_t{4} * std::max(region.x, 0);
    const size_t inside_bytes = size_t{4} * std::min(end, width) - inside_begin;
    for (uint32_t row = 0; row < region.height; ++row) {
        const int32_t y = region.y + static_cast<int32_t>(row);
        const uint8_t* source = level.row(y < 0 ? height - 1 : y == height ? 0 : y);
        std::byte* out = &buffer[staged.offset + row * staged.row_pitch];
        if (region.x < 0) {
            std::memcpy(out, source + level.row_bytes() - 4, 4);
            out += 4;
        }
        std::memcpy(out, source + inside_begin, inside_bytes);
        if (end > width) {
            std::memcpy(out + inside_bytes, source, 4);
        }
    }
}

class Uploader {
public:
    Uploader(const Device& device, uint32_t staging_bytes) : device_(device), ring_(device, staging_bytes) {}

    void run(const UploadJob& job) {
        const std::vector<StagingBatch> batches = plan_batches(job);
        if (job.uploads.size() == 1) {
            run_one_image(*job.uploads.front().image, batches);
        } else {
            run_one_batch(job.uploads, batches.front());
        }
    }

    void flush() { ring_.flush(); }

private:
    /// Memory for one image and its mipmaps. It is reused from image to image, so that its pages stay mapped and
    /// cached.
    struct Scratch {
        std::unique_ptr<uint8_t[]> texels;
        uint64_t capacity = 0;
        std::vector<MipLevel> levels;  ///< Those that are stored.
    };

    Scratch decode(const ImageDesc& image) {
        Scratch scratch;
        if (const std::scoped_lock lock(mutex_); !spare_.empty()) {
            scratch = std::move(spare_.back());
            spare_.pop_back();
        }
        if (const uint64_t bytes = chain_bytes(image.width, image.height); bytes > scratch.capacity) {
            const auto reserved = device_.state().memory.reserve(bytes);
            scratch = {std::make_unique_for_overwrite<uint8_t[]>(bytes), bytes};
        }
        MipLevel level{scratch.texels.get(), image.width, image.height};
        image.fill(std::as_writable_bytes(std::span(level.texels, level.bytes())));
        if (image.premultiply) {
            make_premultiplied_mipmaps(level, image.alpha_cutoff);
        } else {
            make_mipmaps(level, image.srgb);
        }

        scratch.levels.clear();
        const uint32_t dropped = dropped_levels(device_, image);
        for (uint32_t i = 0; i < level_count(image.width, image.height); ++i, level = level.next()) {
            if (i >= dropped) {
                scratch.levels.push_back(level);
            }
        }
        return scratch;
    }

    void recycle(Scratch scratch) {
        const std::scoped_lock lock(mutex_);
        spare_.push_back(std::move(scratch));
    }

    void send(Staging staging, const StagingBatch& batch) {
        uint64_t bytes = 0;
        for (const StagedRegion& staged : batch.regions) {
            bytes += uint64_t{4} * staged.region.to.width * staged.region.height;
        }
        ring_.send(std::move(staging), batch.copies);
        count(device_.state().counters.uploads);
        count(device_.state().counters.upload_bytes, bytes);
    }

    void run_one_image(const ImageDesc& image, const std::vector<StagingBatch>& batches) {
        Scratch scratch = decode(image);
        parallel_for_each(batches.size(), 1, [&](size_t i) {
            Staging staging = ring_.acquire();
            for (const StagedRegion& staged : batches[i].regions) {
                stage(scratch.levels[staged.region.level], staged, staging.bytes);
            }
            send(std::move(staging), batches[i]);
        });
        recycle(std::move(scratch));
    }

    void run_one_batch(std::span<const ImageUpload> uploads, const StagingBatch& batch) {
        Staging staging = ring_.acquire();
        parallel_for_each(uploads.size(), 1, [&](uint32_t image) {
            Scratch scratch = decode(*uploads[image].image);
            for (const StagedRegion& staged :
                 std::ranges::equal_range(batch.regions, image, {}, &StagedRegion::image)) {
                stage(scratch.levels[staged.region.level], staged, staging.bytes);
            }
            recycle(std::move(scratch));
        });
        send(std::move(staging), batch);
    }

    const Device& device_;
    StagingRing ring_;
    std::mutex mutex_;
    std::vector<Scratch> spare_;
};

}  // namespace

TextureDesc StoredShape::texture(std::string_view label, uint32_t layers) const {
    return {.label = label,
            .width = width,
            .height = height,
            .layers = layers,
            .levels = levels(),
            .format = srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm};
}

StoredShape stored_shape(const Device& device, const ImageDesc& image) {
    if (image.width == 0 || image.height == 0 || !image.fill) {
        fail(ErrorCode::InvalidArgument, "an image of {}x{} texels has {}", image.width, image.height,
             image.fill ? "no area" : "no callback to fill it");
    }
    if (std::max(image.width, image.height) > ImageDesc::max_size) {
        fail(ErrorCode::LimitExceeded, "an image is {}x{} texels; the limit is {} a side", image.width, image.height,
             ImageDesc::max_size);
    }
    const uint32_t dropped = dropped_levels(device, image);
    return {level_size(image.width, dropped), level_size(image.height, dropped), image.srgb};
}

std::vector<UploadRegion> layer_regions(const StoredShape& shape, WGPUTexture texture, uint32_t layer) {
    std::vector<UploadRegion> regions;
    regions.reserve(shape.levels());
    for (uint32_t level = 0; level < shape.levels(); ++level) {
        const TextureRegion to{.texture = texture,
                               .width = level_size(shape.width, level),
                               .height = level_size(shape.height, level),
                               .level = level,
                               .first_layer = layer};
        regions.push_back({.level = level, .height = to.height, .to = to});
    }
    return regions;
}

void upload(const Device& device, std::span<const ImageUpload> uploads) {
    const std::vector<UploadJob> jobs = plan_jobs(uploads);
    if (jobs.empty()) {
        return;
    }
    Uploader uploader(device,
                      jobs.size() == 1 ? std::min<uint64_t>(jobs[0].bytes, max_staging_bytes) : max_staging_bytes);

    // Threads take jobs from a shared counter, ignoring their ranges, so the large ones start first. All jobs before a
    // failing one still run, so the error is deterministic.
    std::atomic<size_t> next = 0;
    std::atomic<bool> failed = false;
    std::vector<std::exception_ptr> failures(jobs.size());
    parallel_for(jobs.size(), 1, [&](size_t, size_t) {
        while (!failed) {
            const size_t index = next++;
            if (index >= jobs.size()) {
                return;
            }
            try {
                uploader.run(jobs[index]);
            } catch (...) {
                failures[index] = std::current_exception();
                failed = true;
            }
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
    uploader.flush();
}

std::vector<UploadedImage> upload_images(const Device& device, std::span<const ImageDesc> images) {
    std::vector<UploadedImage> uploaded;
    std::vector<ImageUpload> uploads;
    for (const ImageDesc& image : images) {
        const StoredShape shape = stored_shape(device, image);
        const Texture texture = device.create_texture(shape.texture("image", 1));
        uploaded.push_back({texture, device.create_view(texture), shape.bytes()});
        uploads.push_back({&image, layer_regions(shape, texture, 0)});
    }
    upload(device, uploads);
    return uploaded;
}

}  // namespace bindery::gpu
