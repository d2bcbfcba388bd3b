#include "graffiti/game.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace bindery::app {
namespace {

constexpr double first_shot_interval = 0.3;
constexpr double shot_interval = 0.12;
constexpr float size_notch = 1.12F;
constexpr float angle_notch = glm::radians(15.0F);

}  // namespace

Game::Game(Stage stage, const std::optional<Camera>& start, Brush& brush)
    : stage_(std::move(stage)), brush_(brush), walker_(stage_.scene, start ? start : stage_.own_camera) {}

Painting& Game::settle() {
    balls_.land_all();
    return painting_;
}

void Game::face_paint() {
    const std::vector<DecalId> decals = stage_.scene.decals();
    if (decals.empty()) {
        return;
    }
    const Decal decal = stage_.scene.decal(decals.back());
    const Projection seen = projection();
    const DVec3 sight = decal.position - seen.camera.position;
    const std::optional<Vec2> pixel = seen.project(decal.position);
    if (sight == DVec3(0.0) ||
        (pixel && seen.contains(*pixel) && !stage_.scene.raycast({seen.camera.position, sight, glm::length(sight)}))) {
        return;
    }
    const DVec3 ahead = glm::normalize(DVec3(decal.direction));
    const double wanted = 3.0 * walker_.metre();
    const std::optional<Hit> behind = stage_.scene.raycast({decal.position, -ahead, wanted});
    walker_.place(decal.position - ahead * (behind ? 0.7 * behind->distance : wanted), ahead);
}

View Game::view() const {
    return {&stage_.scene, std::max(painting_.revision(), balls_.revision()), projection(), stage_.look};
}

void Game::advance(double now) {
    // The time step is clamped, so that a stalled frame does not carry the player across the room.
    const double seconds = std::min(now - std::exchange(now_, now), 0.25);
    walker_.turn(Vec2(2.0 * seconds * keys_.axis(Key::Left, Key::Right), 0.0));
    walker_.advance(seconds, intent());
    balls_.advance(now);
    reload_ -= std::min(seconds, 0.05);  // A click that spans a slow frame is still one shot.
    use_tool();
    show_preview();
    if (brush_.tool != Tool::Eraser || !aim()) {
        painting_.highlight({});
    }
}

bool Game::moving() const {
    const Walker::Intent wish = intent();
    return wish.jump || wish.pace != glm::dvec2(0.0) || keys_.axis(Key::Left, Key::Right) != 0.0 ||
           !walker_.resting() || balls_.moving() || (triggered_ && brush_.tool == Tool::Paintball);
}

Walker::Intent Game::intent() const {
    const glm::dvec2 way(keys_.axis(Key::A, Key::D), keys_.axis(Key::S, Key::W) + keys_.axis(Key::Down, Key::Up));
    return {way / std::max(glm::length(way), 1.0) * (keys_.held(Key::Shift) ? 2.2 : 1.0), keys_.held(Key::Space)};
}

void Game::handle(const Input& input) {
    keys_.handle(input);
    switch (input.type) {
        case Input::Type::Move:
            pointer_ = input.position;
            if (turning_ || mouse_looks) {
                walker_.turn(input.motion * 1.8F / static_cast<float>(size_.height));
            }
            use_tool();
            break;
        case Input::Type::Press:
            pointer_ = input.position;
            turning_ = turning_ || input.button != Button::Left;
            if (input.button == Button::Left) {
                pull_trigger();
            }
            break;
        case Input::Type::Release:
            turning_ = turning_ && input.button == Button::Left;
            if (input.button == Button::Left) {
                release_trigger();
            }
            break;
        case Input::Type::Wheel:
            if (input.shift) {
                brush_.rotate(angle_notch * input.wheel);
            } else {
                brush_.scale(std::pow(size_notch, input.wheel));
            }
            break;
        case Input::Type::KeyDown:
            press(input);
            break;
        case Input::Type::Blur:
            turning_ = false;
            mouse_looks = false;
            release_trigger();
            break;
        case Input::Type::Leave:
            pointer_.reset();
            break;
        case Input::Type::KeyUp:
            break;
    }
}

void Game::press(const Input& key) {
    if (key.control) {
        if (key.symbol == 'y' || (key.symbol == 'z' && key.shift)) {
            settle().redo();
        } else if (key.symbol == 'z') {
            settle().undo();
        }
    } else if (key.key == Key::Q || key.key == Key::E) {
        brush_.rotate(key.key == Key::E ? angle_notch : -angle_notch);
    } else if (key.key == Key::Escape) {
        mouse_looks = false;
    } else if (key.symbol >= '1' && key.symbol <= '3') {
        release_trigger();
        brush_.tool = static_cast<Tool>(key.symbol - '1');
    } else if (key.symbol == 'm' && !key.repeat) {
        mouse_looks = !mouse_looks;
    } else if (key.symbol == 'f' && !key.repeat) {
        walker_.flies = !walker_.flies;
    }
}

std::optional<Vec2> Game::aim() const {
    if (mouse_looks) {
        return 0.5F * Vec2(size_.width, size_.height);
    }
    return pointer_ && projection().contains(*pointer_) ? pointer_ : std::nullopt;
}

std::optional<Hit> Game::aimed_hit() const {
    return aim() ? stage_.scene.raycast(projection().ray(*aim())) : std::nullopt;
}

void Game::pull_trigger() {
    triggered_ = true;
    last_used_at_.reset();
    reload_ = 0.0;
    erase_next_ = brush_.tool == Tool::Eraser && aim();
    last_request_.reset();
    painting_.end_step();
    use_tool();
    reload_ = first_shot_interval;
}

void Game::release_trigger() {
    triggered_ = false;
    painting_.end_step();
}

void Game::use_tool() {
    if (!triggered_ || !aim()) {
        return;
    }
    if (brush_.tool == Tool::Paintball && reload_ <= 0.0) {
        shoot(*aim());
    }
    const std::optional<Hit> hit = brush_.tool == Tool::Spray ? aimed_hit() : std::nullopt;
    if (hit &&
        (!last_used_at_ || glm::distance(*last_used_at_, hit->position) > 0.75 * brush_.size * walker_.metre())) {
        last_used_at_ = hit->position;
        painting_.add(brush_.decal_at(stage_.scene, walker_.camera(), *hit, walker_.metre()));
    }
}

void Game::shoot(Vec2 pixel) {
    reload_ = shot_interval;
    const Ray ray = projection().ray(pixel);
    const std::optional<Hit> hit = aimed_hit();
    // Inside the walker's collision radius, so that it is never beyond a wall.
    const DVec3 muzzle = ray.origin + walker_.camera().to_world({0.15, -0.18, -0.1}) * walker_.metre();
    balls_.shoot(muzzle, hit ? hit->position : ray.origin + ray.direction * 30.0 * walker_.metre(), brush_.color,
                 brush_.size);
}

void Game::show_preview() {
    const std::optional<Hit> hit = brush_.tool == Tool::Spray && !triggered_ && !turning_ ? aimed_hit() : std::nullopt;
    std::optional<Decal> preview;
    if (hit) {
        preview = brush_.decal_at(stage_.scene, walker_.camera(), *hit, walker_.metre());
        preview->color.a = 0.78F;
    }
    painting_.preview(preview);
}

std::optional<glm::uvec2> Game::take_pick_request() {
    if (brush_.tool != Tool::Eraser || !aim()) {
        last_request_.reset();
        return {};
    }
    // A highlight changes the view but not the answer, so the painting's state stands in for the revision.
    std::pair request(view(), *aim());
    request.first.revision = painting_.state();
    return std::exchange(last_request_, request) == request ? std::nullopt : std::optional(glm::uvec2(request.second));
}

void Game::picked(const Pick& pick) {
    last_pick_ = pick;
    if (brush_.tool != Tool::Eraser) {
        return;
    }
    // A drag erases again only after the pointer has moved some way, or jitter would erase the decals underneath.
    const double stride = 0.03 * glm::distance(pick.position, walker_.camera().position);
    const bool sweeps = triggered_ && (!last_used_at_ || glm::distance(*last_used_at_, pick.position) > stride);
    if ((std::exchange(erase_next_, false) || sweeps) && painting_.contains(pick.decal)) {
        painting_.erase(pick.decal);
        last_used_at_ = pick.position;
    } else {
        painting_.highlight(pick.decal);
    }
}

std::vector<Segment> Game::overlay_lines() const {
    const std::optional<Decal> decal = painting_.highlighted();
    if (!decal) {
        return {};
    }
    const Camera projector = Camera::look_at({0, 0, 0}, decal->direction, decal->up);
    const double depth = glm::dot(last_pick_.position - decal->position, projector.to_world({0, 0, -1}));
    const glm::dvec2 half = decal->fov ? glm::dvec2(decal->size / decal->size.y) * std::tan(0.5 * *decal->fov) * depth
                                       : glm::dvec2(0.5F * decal->size);
    const std::array<glm::dvec2, 4> signs{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    const auto corner = [&](size_t i) { return decal->position + projector.to_world({half * signs[i % 4], -depth}); };
    std::vector<Segment> lines;
    for (size_t i = 0; i < signs.size(); ++i) {
        if (const std::optional<Segment> line = projection().project(corner(i), corner(i + 1))) {
            lines.push_back(*line);
        }
    }
    return lines;
}

}  // namespace bindery::app
