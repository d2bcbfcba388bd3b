#include "graffiti/painting.h"

#include <algorithm>

#include "common/view.h"

namespace bindery::app {

Painting::Painting(Scene& scene) : scene_(scene), size_(scene.decals().size()), revision_(next_revision()) {}

void Painting::add(const Decal& decal) {
    const DecalId id = scene_.add_decal(decal);
    preview({});  // It would lie beneath the new decal.
    ++size_;
    record({id, decal, true});
}

void Painting::erase(DecalId id) {
    if (contains(id)) {
        highlight({});
        Change change{id, scene_.decal(id)};
        show(change, false);
        record(std::move(change));
    }
}

void Painting::erase_all() {
    end_step();
    for (const DecalId id : scene_.decals()) {
        erase(id);
    }
    end_step();
}

void Painting::undo() {
    end_step();
    highlight({});
    if (can_undo()) {
        const std::vector<Change>& changes = done_.back().changes;
        std::for_each(changes.rbegin(), changes.rend(), [&](const Change& change) { show(change, !change.added); });
        undone_.push_back(std::move(done_.back()));
        done_.pop_back();
    }
}

void Painting::redo() {
    end_step();
    highlight({});
    if (can_redo()) {
        for (const Change& change : undone_.back().changes) {
            show(change, change.added);
        }
        done_.push_back(std::move(undone_.back()));
        undone_.pop_back();
    }
}

void Painting::preview(const std::optional<Decal>& decal) {
    if (decal == (preview_ ? std::optional(scene_.decal(preview_)) : std::nullopt)) {
        return;
    }
    if (!decal) {
        scene_.remove(std::exchange(preview_, {}));
    } else if (preview_) {
        scene_.set_decal(preview_, *decal);
    } else {
        preview_ = scene_.add_decal(*decal);
    }
    revision_ = next_revision();
}

void Painting::highlight(DecalId id) {
    const DecalId wanted = contains(id) ? id : DecalId();
    if (wanted == highlighted_) {
        return;
    }
    if (highlighted_) {
        scene_.set_decal(std::exchange(highlighted_, {}), unhighlighted_);
    }
    if (wanted) {
        unhighlighted_ = scene_.decal(wanted);
        Decal tinted = unhighlighted_;
        // Its opacity stays, so that a pick finds it where it did.
        tinted.color = Vec4(1.6F, 0.12F, 0.1F, tinted.color.a);
        scene_.set_decal(wanted, tinted);
        highlighted_ = wanted;
    }
    revision_ = next_revision();
}

std::optional<Decal> Painting::highlighted() const {
    return highlighted_ ? std::optional(unhighlighted_) : std::nullopt;
}

std::vector<Decal> Painting::decals() const {
    std::vector<Decal> work;
    work.reserve(size_);
    for (const DecalId id : scene_.decals()) {
        if (id != preview_) {
            work.push_back(id == highlighted_ ? unhighlighted_ : scene_.decal(id));
        }
    }
    return work;
}

void Painting::record(Change change) {
    if (!std::exchange(step_is_open_, true)) {
        done_.emplace_back();
    }
    undone_.clear();
    revision_ = next_revision();
    done_.back().changes.push_back(std::move(change));
    done_.back().state = revision_;
}

// A step whose image could not be read stops half way, so a change may be made already.
void Painting::show(const Change& change, bool present) {
    if (present == scene_.contains(change.id)) {
        return;
    }
    if (present) {
        scene_.set_decal(change.id, change.decal);
        ++size_;
    } else {
        scene_.remove(change.id);
        --size_;
    }
    revision_ = next_revision();
}

}  // namespace bindery::app
