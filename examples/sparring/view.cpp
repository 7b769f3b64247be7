#include "view.hpp"

#include "ids.h"

#include <cmath>
#include <numbers>

namespace sparring {
namespace {

constexpr int floor_y = 122;
constexpr int below_the_feet = 4; // rows of a cell

int round_to_pixel(float value) {
    return static_cast<int>(std::lround(value));
}

/// The fight's y points up from a standing fighter's centre, and the screen's points down.
int screen_y(float y) {
    return floor_y - round_to_pixel(body.half_height + y);
}

SDL_Rect cell_of(const Pack& pack, const animpack_player& player) {
    const animpack_sprite_frame& frame = pack.clip(player.asset)->sprite.frames[combat_of(pack, player).frame];
    return {frame.x, frame.y, frame.width, frame.height};
}

} // namespace

// Reading the same pixels with red and blue swapped repaints the second fighter.
View::View(SDL_Renderer* renderer, const Pack& pack)
    : renderer_(renderer), atlases_{upload(pack, SDL_PIXELFORMAT_RGBA32), upload(pack, SDL_PIXELFORMAT_BGRA32)} {}

View::Texture View::upload(const Pack& pack, Uint32 format) const {
    const animpack_image image = *pack.image(pack.find_id(IDS_ROBOT_IMAGE));
    const animpack_picture& picture = image.pictures[0];
    const auto width = static_cast<int>(picture.width);
    const auto height = static_cast<int>(picture.height);
    Texture texture(SDL_CreateTexture(renderer_, format, SDL_TEXTUREACCESS_STATIC, width, height), SDL_DestroyTexture);
    SDL_UpdateTexture(texture.get(), nullptr, animc::runtime::pixels(image, picture).data(), width * 4);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

void View::fill(const SDL_Rect& rect, SDL_Color color) const {
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(renderer_, &rect);
}

void View::draw_box(const animpack_box& box, SDL_Color color) const {
    const SDL_Rect rect{round_to_pixel(box.x - box.half_width), screen_y(box.y + box.half_height),
                        round_to_pixel(2 * box.half_width), round_to_pixel(2 * box.half_height)};
    fill(rect, color);
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, 150);
    SDL_RenderDrawRect(renderer_, &rect);
}

void View::draw_fighter(const Pack& pack, const Fighter& fighter, SDL_Texture* atlas) const {
    const int x = round_to_pixel(fighter.x);
    fill({x - 19, floor_y - 1, 38, 3}, {10, 8, 20, 70});
    fill({x - 14, floor_y - 2, 28, 5}, {10, 8, 20, 70});
    const SDL_Rect cell = cell_of(pack, fighter.player);
    const SDL_Point centre{cell.w / 2, cell.h - below_the_feet - round_to_pixel(body.half_height)};
    const SDL_Rect place{x - centre.x, screen_y(fighter.y) - centre.y, cell.w, cell.h};
    SDL_RenderCopyEx(renderer_, atlas, &cell, &place, fighter.tilt * fighter.facing * 180 / std::numbers::pi, &centre,
                     fighter.facing < 0 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

void View::draw_health(const Fighter& fighter, bool on_the_right) const {
    const auto bar = [&](SDL_Rect rect, SDL_Color color) {
        rect.x = on_the_right ? stage_width - rect.x - rect.w : rect.x;
        fill(rect, color);
    };
    constexpr int length = 96;
    const int left = round_to_pixel(length * fighter.health / full_health);
    bar({8, 6, length + 4, 9}, {226, 220, 216, 255});
    bar({9, 7, length + 2, 7}, {20, 14, 24, 255});
    bar({10, 8, left, 5}, on_the_right ? SDL_Color{44, 106, 232, 255} : SDL_Color{232, 106, 44, 255});
    bar({10, 8, left, 1}, {255, 255, 255, 90});
    for (int hit = 0; hit < fighter.hits_in_a_row; ++hit) {
        bar({8 + hit * 6, 17, 4, 4}, {255, 214, 80, 255});
    }
}

void View::draw(const Pack& pack, const Fight& fight, bool shows_boxes) const {
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    const SDL_Rect stage = cell_of(pack, animpack_play(pack.find_id(IDS_ROBOT_STAGE)));
    SDL_RenderCopy(renderer_, atlases_[0].get(), &stage, nullptr);
    for (const std::size_t side : {1U, 0U}) {
        draw_fighter(pack, fight.fighters[side], atlases_[side].get());
        draw_health(fight.fighters[side], side == 1);
    }
    if (const Spark& spark = fight.spark; spark.player.asset != ANIMPACK_NONE) {
        const SDL_Rect cell = cell_of(pack, spark.player);
        const SDL_Rect place{round_to_pixel(spark.x) - cell.w / 2, screen_y(spark.y) - cell.h / 2, cell.w, cell.h};
        SDL_RenderCopy(renderer_, atlases_[0].get(), &cell, &place);
    }
    if (!shows_boxes) {
        return;
    }
    for (const Fighter& fighter : fight.fighters) {
        if ((combat_of(pack, fighter.player).flags & ANIMPACK_INVINCIBLE) == 0) {
            draw_box(body_of(fighter), {110, 255, 170, 14});
        }
        if (const std::optional<animpack_hit> hit = live_hit(pack, fighter)) {
            draw_box(hit->box, {255, 50, 70, 40});
        }
    }
}

} // namespace sparring
