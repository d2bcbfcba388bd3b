#include "scene/paint/emitter_list.h"

#include "base/text.h"
#include "scene/checks.h"

namespace bindery::scene {

EmitterId EmitterList::add(const Emitter& emitter) {
    const uint32_t image = admit(emitter, 0);
    if (free_.empty()) {
        free_.push_back(placed_.size());
        placed_.push_back({.emitter = {.count = 0}});
        generations_.push_back(UINT32_MAX);
    }
    const uint32_t place = free_.back();
    free_.pop_back();
    replace(place, {emitter, image, next_seed_++});
    return {place, ++generations_[place]};
}

void EmitterList::set(EmitterId id, const Emitter& emitter) {
    const PlacedEmitter& old = placed_[index(id)];
    replace(id.index, {emitter, admit(emitter, old.emitter.count), old.seed});
}

void EmitterList::remove(EmitterId id) {
    replace(index(id), {.emitter = {.count = 0}});
    ++generations_[id.index];
    free_.push_back(id.index);
}

uint32_t EmitterList::index(EmitterId id) const {
    if (!id) {
        fail(ErrorCode::InvalidArgument, "the emitter id is empty");
    }
    if (id.index >= generations_.size() || generations_[id.index] != id.generation || id.generation % 2 != 0) {
        fail(ErrorCode::InvalidArgument, "emitter {} was removed, or is not of this scene", id.index);
    }
    return id.index;
}

uint32_t EmitterList::admit(const Emitter& emitter, uint32_t replaced) {
    check_emitter(emitter);
    if (const uint64_t total = particles_ - replaced + emitter.count; total > max_particles) {
        fail(ErrorCode::LimitExceeded, "the scene would have {} particles; the limit is {}", total, max_particles);
    }
    return images_.acquire(emitter.image);
}

void EmitterList::replace(uint32_t index, PlacedEmitter emitter) {
    PlacedEmitter& kept = placed_.edit(index);
    images_.release(kept.image);
    particles_ = particles_ - kept.emitter.count + emitter.emitter.count;
    kept = std::move(emitter);
}

}  // namespace bindery::scene
