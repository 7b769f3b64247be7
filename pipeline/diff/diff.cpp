#include "pipeline/diff/diff.hpp"

#include "pipeline/diff/movesets.hpp"
#include "pipeline/diff/pairing.hpp"
#include "pipeline/diff/poses.hpp"
#include "pipeline/inspect/frame_notation.hpp"

#include <animpack.hpp>

#include <cstring>
#include <numeric>

namespace animc::diff {
namespace {

/// The consequences that a player would feel, to go before their causes.
Changes compare_frame_data(const FrameData& before, const FrameData& after) {
    Changes changes;
    const auto note = [&](std::string_view field, const std::string& was, const std::string& now, bool is_time) {
        if (was == now) {
            return;
        }
        const bool is_one_tick = now == "1" && after.unit == TimeUnit::ticks;
        const auto with_unit = [](const std::string& text, bool wanted, std::string_view unit) {
            return wanted && !text.empty() ? fmt::format("{} {}", text, unit) : text;
        };
        const bool repeats_unit = is_time && (now.empty() || before.unit != after.unit);
        Change& change =
            changes.emplace_back(changed("", field, with_unit(was, repeats_unit, unit_name(before.unit)),
                                         with_unit(now, is_time, is_one_tick ? "tick" : unit_name(after.unit))));
        change.was = was;
        change.now = now;
    };
    const auto note_windows = [&](std::string_view state, std::span<const StateWindow> was,
                                  std::span<const StateWindow> now) {
        const auto length = [](std::span<const StateWindow> windows) {
            return fmt::to_string(std::transform_reduce(windows.begin(), windows.end(), std::uint64_t{0}, std::plus(),
                                                        [](const StateWindow& each) { return each.ticks.length(); }));
        };
        if (length(was) != length(now)) {
            note(fmt::format("{} for", state), length(was), length(now), true);
        } else {
            note(fmt::format("{} at", state), windows_text(was, before.unit), windows_text(now, after.unit), false);
        }
    };
    note("startup", number_text(before.startup), number_text(after.startup), true);
    note("active", active_text(before), active_text(after), true);
    note("recovery", number_text(before.recovery), number_text(after.recovery), true);
    note("total", fmt::to_string(before.total), fmt::to_string(after.total), true);
    note("damage", damage_text(before), damage_text(after), false);
    note("on hit", on_hit_text(before), on_hit_text(after), false);
    note("on block", on_block_text(before), on_block_text(after), false);
    note_windows("invulnerable", before.invulnerable, after.invulnerable);
    note_windows("cancelable", before.cancel, after.cancel);
    return changes;
}

/// Whether the cause already says it, as the damage of a move's only attack does.
bool repeats(const Change& effect, const Change& cause) {
    return effect.field == cause.field && (cause.place.empty() || (effect.was == cause.was && effect.now == cause.now));
}

/// For two pictures of one size and format.
void compare_pixels(const animpack_image& before, const animpack_image& after, Changes& changes) {
    const animpack_picture& picture = after.pictures[0];
    const std::size_t size = pixel_size(picture);
    const std::uint8_t* was = runtime::pixels(before, before.pictures[0]).data();
    const std::uint8_t* now = runtime::pixels(after, picture).data();
    const std::size_t row_size = picture.width * size;
    std::size_t count = 0;
    std::array<std::size_t, 4> edges{SIZE_MAX, SIZE_MAX, 0, 0};
    for (std::size_t y = 0; y < picture.height; ++y, was += row_size, now += row_size) {
        for (std::size_t x = std::memcmp(was, now, row_size) == 0 ? picture.width : 0; x < picture.width; ++x) {
            if (std::memcmp(was + x * size, now + x * size, size) != 0) {
                ++count;
                edges = {std::min(edges[0], x), std::min(edges[1], y), std::max(edges[2], x + 1), y + 1};
            }
        }
    }
    if (const auto [left, top, right, bottom] = edges; count > 0) {
        changes.push_back({.field = "pixels",
                           .text = fmt::format("{} pixel{} changed, within {} x {} at [{}, {}]", count,
                                               count == 1 ? "" : "s", right - left, bottom - top, left, top)});
    }
}

Changes compare_images(const animpack_image& before, const animpack_image& after) {
    const auto shape = [](const animpack_image& image) {
        return std::tie(image.picture_count, image.pictures->width, image.pictures->height, image.pictures->format);
    };
    const bool overlays = after.picture_count == 1 && shape(before) == shape(after);
    const Pixels pixels = overlays ? Pixels::ignored : Pixels::compared;
    Changes changes;
    if (overlays) {
        compare_pixels(before, after, changes);
    }
    compare_descriptions(describe_image(before, pixels), describe_image(after, pixels), changes);
    return changes;
}

class Comparer {
public:
    Comparer(const PackFile& before, const PackFile& after, const Pairing& pairing)
        : pairing_(pairing), current_names_(pairing.current_names()),
          new_names_(pairing.new_names()), before_{before, current_names_}, after_{after, new_names_},
          found_(pairing.after.size()) {}

    /// By new asset.
    std::vector<Changes> run(const Workers& workers) {
        // A clip's pixels matter only where its image has changed, so images go first.
        for (const bool images : {true, false}) {
            workers.for_each(found_.size(), [&](std::size_t index) {
                const auto now = static_cast<animpack_asset>(index);
                if (pairing_.old_of[now] != ANIMPACK_NONE && (pairing_.after[now].kind == ANIMPACK_IMAGE) == images) {
                    found_[now] = compare_pair(pairing_.old_of[now], now);
                }
            });
        }
        return std::move(found_);
    }

private:
    /// Equal bytes spare the rest, unless they point at other assets by their places in the pack.
    [[nodiscard]] bool is_untouched(animpack_asset was, animpack_asset now) const {
        const std::uint32_t kind = pairing_.after[now].kind;
        if (kind == ANIMPACK_MOVESET || kind == ANIMPACK_FIGHTER || kind == ANIMPACK_SCENE ||
            !animpack_same_bytes(before_.pack.handle(), was, after_.pack.handle(), now)) {
            return false;
        }
        if (kind != ANIMPACK_CLIP) {
            return true;
        }
        const animpack_clip before = before_.pack.get(animpack_get_clip, was);
        const animpack_clip after = after_.pack.get(animpack_get_clip, now);
        const auto links = [](const Side& side, const animpack_clip& clip) {
            return std::pair(side.name_of(clip.image), side.name_of(clip.is_omf ? clip.omf.bank : clip.sprite.next));
        };
        return links(before_, before) == links(after_, after) && !is_redrawn(before.image, after.image);
    }

    [[nodiscard]] bool is_redrawn(animpack_asset was, animpack_asset now) const {
        return was != ANIMPACK_NONE && now != ANIMPACK_NONE &&
               (pairing_.old_of[now] != was || (pairing_.after[now].kind == ANIMPACK_IMAGE && !found_[now].empty()));
    }

    [[nodiscard]] Changes compare_pair(animpack_asset was, animpack_asset now) const {
        const auto get = [&](auto getter) {
            return std::pair(before_.pack.get(getter, was), after_.pack.get(getter, now));
        };
        Changes changes;
        if (is_untouched(was, now)) {
            return changes;
        }
        switch (pairing_.after[now].kind) {
        case ANIMPACK_CLIP: return with_frame_data(was, now, compare_clips(was, now));
        case ANIMPACK_MOTION: return with_frame_data(was, now, compare_motions(was, now));
        case ANIMPACK_IMAGE: return std::apply(compare_images, get(animpack_get_image));
        case ANIMPACK_MOVESET: compare_movesets(before_, was, after_, now, changes); break;
        case ANIMPACK_SKELETON: {
            const auto skeletons = get(animpack_get_skeleton);
            compare_descriptions(describe_skeleton(skeletons.first), describe_skeleton(skeletons.second), changes);
            break;
        }
        case ANIMPACK_FIGHTER:
        case ANIMPACK_SCENE:
            compare_descriptions(describe_bank(before_, was), describe_bank(after_, now), changes);
            break;
        default: changes.push_back({.text = "its bytes changed"}); break;
        }
        return changes;
    }

    [[nodiscard]] Changes compare_clips(animpack_asset was, animpack_asset now) const {
        const animpack_clip before = before_.pack.get(animpack_get_clip, was);
        const animpack_clip after = after_.pack.get(animpack_get_clip, now);
        if (before.is_omf != after.is_omf) {
            const auto family = [](const animpack_clip& clip) {
                return clip.is_omf ? "One Must Fall" : "sprite sheet";
            };
            return {changed("", "family", family(before), family(after))};
        }
        const Pixels pixels = is_redrawn(before.image, after.image) ? Pixels::compared : Pixels::ignored;
        Changes changes;
        compare_descriptions(describe_clip(before_, was, pixels), describe_clip(after_, now, pixels), changes);
        return changes;
    }

    [[nodiscard]] Changes compare_motions(animpack_asset was, animpack_asset now) const {
        Changes changes;
        // With a skeleton on one side only, every track would repeat that.
        const bool both_bound = before_.pack.get(animpack_get_motion, was).skeleton != ANIMPACK_NONE &&
                                after_.pack.get(animpack_get_motion, now).skeleton != ANIMPACK_NONE;
        const Bones bones = both_bound ? Bones::compared : Bones::ignored;
        compare_descriptions(describe_motion(before_, was, bones), describe_motion(after_, now, bones), changes);
        std::ranges::move(compare_poses(before_.pack, was, after_.pack, now), std::back_inserter(changes));
        return changes;
    }

    [[nodiscard]] Changes with_frame_data(animpack_asset was, animpack_asset now, Changes causes) const {
        if (causes.empty()) {
            return causes;
        }
        Changes changes = compare_frame_data(frame_data(before_.pack, was), frame_data(after_.pack, now));
        std::erase_if(changes, [&causes](const Change& effect) {
            return std::ranges::any_of(causes, [&effect](const Change& cause) { return repeats(effect, cause); });
        });
        std::ranges::move(causes, std::back_inserter(changes));
        return changes;
    }

    const Pairing& pairing_;
    std::vector<std::string_view> current_names_, new_names_;
    Side before_, after_;
    std::vector<Changes> found_;
};

} // namespace

std::vector<AssetChange> compare(const PackFile& before, const PackFile& after, const Workers& workers) {
    const Pairing pairing = pair_assets(before, after, workers);
    std::vector<Changes> found = Comparer(before, after, pairing).run(workers);
    std::vector<AssetChange> assets;
    for (animpack_asset now = 0; now < found.size(); ++now) {
        const animpack_info& info = pairing.after[now];
        if (const animpack_asset was = pairing.old_of[now]; was == ANIMPACK_NONE) {
            assets.push_back({Status::added, info.kind, info.name});
        } else if (const std::string_view old_name = pairing.before[was].name; old_name != info.name) {
            assets.push_back({Status::renamed, info.kind, info.name, old_name, std::move(found[now])});
        } else if (!found[now].empty()) {
            assets.push_back({Status::changed, info.kind, info.name, "", std::move(found[now])});
        }
    }
    for (animpack_asset was = 0; was < pairing.before.size(); ++was) {
        if (pairing.new_of[was] == ANIMPACK_NONE) {
            assets.push_back({Status::removed, pairing.before[was].kind, pairing.before[was].name});
        }
    }
    return assets;
}

} // namespace animc::diff
