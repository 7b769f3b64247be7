#pragma once

#include "fight.hpp"

#include <SDL.h>

namespace sparring {

constexpr int stage_height = 135;

/// Draws a fight with one pack's atlas.
class View {
public:
    View(SDL_Renderer* renderer, const Pack& pack);

    void draw(const Pack& pack, const Fight& fight, bool shows_boxes) const;

private:
    using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

    [[nodiscard]] Texture upload(const Pack& pack, Uint32 format) const;
    void fill(const SDL_Rect& rect, SDL_Color color) const;
    void draw_box(const animpack_box& box, SDL_Color color) const;
    void draw_fighter(const Pack& pack, const Fighter& fighter, SDL_Texture* atlas) const;
    void draw_health(const Fighter& fighter, bool on_the_right) const;

    SDL_Renderer* renderer_;
    std::array<Texture, 2> atlases_;
};

} // namespace sparring
