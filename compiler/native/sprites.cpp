#include "compiler/native/sprites.hpp"

#include "compiler/native/images.hpp"
#include "compiler/omf/compile.hpp"
#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/clip.hpp"

#include <bit>

namespace animc::native {
namespace {

animpack_combat_frame combat_of(const Frame& frame) {
    const Vector2 movement = frame.velocity.value_or(frame.acceleration.value_or(Vector2{}));
    const auto [x, y, half_width, half_height] = frame.hitbox;
    return {.flags = flag_if(frame.interruptable, ANIMPACK_INTERRUPTABLE) |
                     flag_if(frame.invincible, ANIMPACK_INVINCIBLE) | flag_if(frame.cancelable, ANIMPACK_CANCELABLE) |
                     flag_if(frame.clears_iframes, ANIMPACK_CLEARS_IFRAMES) |
                     flag_if(frame.inert_box, ANIMPACK_INERT_BOX),
            .damage = frame.damage,
            .stun_seconds = frame.stun_time,
            .movement = {movement[0], movement[1]},
            .multiplier = {frame.multiplier[0], frame.multiplier[1]},
            .knockback = {frame.knockback[0], frame.knockback[1]},
            .hitbox = {x, y, half_width, half_height},
            .offset = {frame.offset[0], frame.offset[1]}};
}

bool has_combat(const Frame& frame) {
    const auto bits = [](const Frame& of) {
        return std::bit_cast<std::array<std::byte, sizeof(animpack_combat_frame)>>(combat_of(of));
    };
    return bits(frame) != bits({});
}

sprites::ClipDraft draft_of(const Clip& clip, std::optional<aseprite::Rect> atlas, const Reporter& report) {
    const auto any_frame_has = [&clip](auto member) {
        return std::ranges::any_of(clip.frames, [member](const Frame& frame) { return (frame.*member).has_value(); });
    };
    const bool accelerates = any_frame_has(&Frame::acceleration);
    const bool goes_on = clip.next && clip.next->value != clip.name.value;
    if (clip.frames.empty()) {
        report(Rule::malformed, clip.name.at, "`{}` has no frames", clip.name.value);
    } else if (clip.loop_to.value >= std::ssize(clip.frames)) {
        report(Rule::malformed, clip.loop_to.at, "`{}` has the frames 0 to {}", clip.name.value,
               clip.frames.size() - 1);
    } else if (clip.loop_to.value > 0 && clip.direction != aseprite::Direction::forward) {
        report(Rule::malformed, clip.loop_to.at, "only a forward clip can have `loop_to`");
    }
    if (accelerates && any_frame_has(&Frame::velocity)) {
        report(Rule::malformed, clip.name.at, "`{}` has both `velocity` and `acceleration`; a clip takes one",
               clip.name.value);
    }
    const animpack_movement movement = accelerates ? ANIMPACK_ACCELERATE : ANIMPACK_DISPLACE;
    sprites::ClipDraft draft{
        .name = clip.name.value, .at = clip.name.at, .user_data = clip.user_data, .has_combat = clip.combat};
    draft.next = goes_on ? clip.next : std::nullopt;
    draft.header = {.direction = static_cast<std::uint16_t>(clip.direction),
                    .movement = static_cast<std::uint16_t>(clip.combat && !clip.still ? movement : ANIMPACK_STILL),
                    .repeat = goes_on     ? static_cast<std::uint32_t>(std::max(clip.repeat, 1))
                              : clip.next ? 0
                                          : static_cast<std::uint32_t>(clip.repeat),
                    .loop_to = static_cast<std::uint32_t>(clip.loop_to.value),
                    .cooldown_seconds = clip.cooldown,
                    .color = clip.color};
    for (const Frame& frame : clip.frames) {
        const aseprite::Frame picture{
            .rect = frame.rect, .trim = frame.trim, .canvas = frame.canvas, .rotated = frame.rotated, .at = frame.at};
        for (const aseprite::CelText& cel : frame.cels) {
            draft.cels.push_back({to_u32(draft.frames.size()), &cel});
        }
        if (!clip.combat && has_combat(frame)) {
            report(Rule::malformed, frame.at, "the frame has combat data, but `{}` has `combat: false`",
                   clip.name.value);
        } else if (clip.still && (frame.velocity || frame.acceleration)) {
            report(Rule::malformed, frame.at, "the frame moves, but `{}` has `still: true`", clip.name.value);
        }
        if (constexpr float longest_stun = 10; frame.stun_time > longest_stun) {
            report(Rule::combat_long_stun, frame.at, "the frame stuns for {} seconds", frame.stun_time).help =
                fmt::format("`stun_time` is in seconds, so {} ms is {}", frame.stun_time, frame.stun_time / 1000);
        }
        draft.frames.push_back({static_cast<std::uint32_t>(frame.duration_ms),
                                sprites::lower_picture(picture, atlas, report), combat_of(frame), frame.effect,
                                frame.at});
    }
    for (const Slice& slice : clip.slices) {
        const auto [first, last] = slice.frames.value;
        if (first > last || last >= clip.frames.size()) {
            report(Rule::malformed, slice.frames.at, "expected the first and last of the {} of `{}`",
                   counted(clip.frames.size(), "frame"), clip.name.value);
        }
        draft.slices.push_back(sprites::slice_draft(slice.texts, slice.key, first, last));
    }
    return draft;
}

void add_clips(const Document& document, Compilation& compilation) {
    std::optional<Content> atlas;
    if (document.image && compilation.settings.images) {
        const auto png = compilation.require_file(compilation.report, document.image->at, {&document.image->value, 1},
                                                  sprites::without_images_help);
        atlas = png ? sprites::load_image(*png, compilation) : std::nullopt;
    }
    std::vector<sprites::ClipDraft> drafts;
    for (const Clip& clip : document.clips) {
        drafts.push_back(
            draft_of(clip, atlas ? std::optional(sprites::size_of(*atlas)) : std::nullopt, compilation.report));
    }
    sprites::add_clips(drafts, std::move(atlas), compilation);
}

void add_bank(const Bank& bank, omf::Art art, Compilation& compilation) {
    const std::size_t count = art.sprites ? art.sprites->rows(tables::pictures).size() : ANIMPACK_NO_PICTURE;
    for (const std::vector<Bank::Sprite>& sprites : bank.sprites) {
        std::vector<animpack_omf_sprite>& places = art.places.emplace_back();
        for (const Bank::Sprite& sprite : sprites) {
            if (sprite.picture >= count) {
                compilation.report(Rule::unknown_reference, sprite.at, "the image `sprites` has no picture {}",
                                   *sprite.picture);
            }
            places.push_back({sprite.x, sprite.y, sprite.picture.value_or(ANIMPACK_NO_PICTURE)});
        }
    }
    omf::add_game_file(bank.file, std::move(art), bank.tick_ms, compilation);
}

} // namespace

void add_sprites(const Document& document, Compilation& compilation) {
    omf::Art art;
    std::vector<std::pair<const Name*, Content>> others;
    std::size_t room = most_image_bytes;
    for (const Image& image : document.images) {
        std::optional<Content> content =
            compilation.settings.images ? load_image(image, room, compilation) : std::nullopt;
        if (document.bank && image.name.value == "sprites" && !art.sprites) {
            art.sprites = std::move(content);
        } else if (document.bank && image.name.value == "background" && !art.background) {
            art.background = std::move(content);
        } else if (content) {
            others.emplace_back(&image.name, std::move(*content));
        }
    }
    if (document.bank) {
        add_bank(*document.bank, std::move(art), compilation);
    }
    for (const auto& [name, text] : document.strings) {
        omf::add_string(name, text, compilation);
    }
    add_clips(document, compilation);
    for (auto& [name, content] : others) {
        compilation.add_member(name->value, ANIMPACK_IMAGE, name->at) = std::move(content);
    }
}

} // namespace animc::native
