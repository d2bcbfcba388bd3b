#pragma once

#include "common/input.h"
#include "common/stage.h"
#include "common/view.h"
#include "graffiti/brush.h"
#include "graffiti/paintballs.h"
#include "graffiti/walker.h"

namespace bindery::app {

/// Walking and painting in one scene. It knows nothing of files. The members that it shares with Controller mean the
/// same, but throw if the brush's image cannot be read.
class Game {
public:
    /// The pointer turns the head with no button held, and tools aim at the middle of the picture.
    bool mouse_looks = false;

    /// The brush must outlive it, and is not touched until the first input or `advance`.
    Game(Stage stage, const std::optional<Camera>& start, Brush& brush);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const Stage& stage() const { return stage_; }
    Walker& walker() { return walker_; }
    const Painting& painting() const { return painting_; }
    /// The painting with every ball landed, for changing or saving.
    Painting& settle();
    /// Unless the latest decal is in sight, puts the walker in front of it.
    void face_paint();

    void advance(double now);
    bool moving() const;
    void handle(const Input& input);
    void resize(Size size) { size_ = size; }
    View view() const;
    /// A frame around what the eraser would remove.
    std::vector<Segment> overlay_lines() const;
    std::optional<glm::uvec2> take_pick_request();
    void picked(const Pick& pick);

private:
    Projection projection() const { return {walker_.camera(), size_}; }
    /// The pixel that tools aim at.
    std::optional<Vec2> aim() const;
    std::optional<Hit> aimed_hit() const;
    Walker::Intent intent() const;
    void press(const Input& key);
    void pull_trigger();
    void release_trigger();
    /// Sprays or shoots again if the trigger is held and it is time.
    void use_tool();
    void shoot(Vec2 pixel);
    void show_preview();

    Stage stage_;
    Brush& brush_;
    Painting painting_{stage_.scene};
    Walker walker_;
    Paintballs balls_{stage_.scene, painting_, walker_.metre()};

    Size size_{1, 1};
    double now_ = 0.0;
    HeldKeys keys_;
    std::optional<Vec2> pointer_;
    bool turning_ = false;
    bool triggered_ = false;
    std::optional<DVec3> last_used_at_;  ///< Since the trigger was pulled.
    double reload_ = 0.0;                ///< Seconds until a held trigger shoots again.

    bool erase_next_ = false;  ///< The next pick's decal goes, even if the trigger has been let go by then.
    std::optional<std::pair<View, Vec2>> last_request_;
    Pick last_pick_;
};

}  // namespace bindery::app
