#include "pipeline/inspect/frame_data.hpp"

#include "formats/oni/enums.hpp"

#include <animpack.hpp>

#include <cmath>

namespace animc {
namespace {

constexpr std::uint64_t most_repeated_frames = 100'000;
/// Between two edges of a motion's windows. The runtime looks at every window for each.
constexpr std::size_t most_stretches = 4'096;

void add_state(std::vector<StateWindow>& windows, const StateWindow& window) {
    if (window.categories == 0 && window.number < 0) {
        return;
    }
    if (!windows.empty() && windows.back().ticks.end == window.ticks.start &&
        windows.back().categories == window.categories && windows.back().number == window.number) {
        windows.back().ticks.end = window.ticks.end;
    } else {
        windows.push_back(window);
    }
}

void add_states(FrameData& data, TickRange ticks, const animpack_combat& combat) {
    add_state(data.invulnerable, {ticks, combat.immune_to});
    add_state(data.cancel, {ticks, combat.cancels_into, combat.cancels_into_number});
}

void add_hit(std::vector<HitWindow>& hits, const HitWindow& hit) {
    if (hit.is_late && hits.back().ticks.end == hit.ticks.start && hits.back().damage == hit.damage &&
        hits.back().stun == hit.stun) {
        hits.back().ticks.end = hit.ticks.end;
    } else {
        hits.push_back(hit);
    }
}

/// The victim reels for as long as the move's footer plays, and has to get up if that ends on its sprite M.
HitWindow omf_reaction(const PackFile& pack, const animpack_omf_clip& omf) {
    HitWindow reaction{.block_stun = omf.move->block_stun};
    const animpack_omf_bank bank = pack.get(animpack_get_omf_bank, omf.bank);
    const auto main = omf.number < ANIMPACK_OMF_ANIMATIONS ? pack.name_of(bank.animations[omf.number]) : std::nullopt;
    const animpack_asset asset = animpack_find(pack.handle(), fmt::format("{}/footer", main.value_or("")).c_str());
    if (asset == ANIMPACK_NONE || pack.describe(asset).kind != ANIMPACK_CLIP) {
        return reaction;
    }
    const animpack_timeline footer = pack.get(animpack_get_timeline, asset);
    if (const animpack_clip& clip = footer.as.clip; clip.is_omf && clip.frame_count > 0) {
        reaction.knocks_down = clip.omf.frame_sprites[clip.frame_count - 1] == 'M' - 'A';
        reaction.stun = reaction.knocks_down || footer.loop != 0 ? 0 : footer.length;
    }
    return reaction;
}

/// Plays a frame at a time, and lands each hit as soon as it can.
void follow_omf_clip(const animpack_clip& clip, const HitWindow& reaction, FrameData& data) {
    animpack_omf_player player = animpack_omf_start();
    animpack_omf_step step;
    for (std::uint64_t now = 0; now < data.total && animpack_omf_tick(&clip, &player, nullptr, &step);) {
        const auto has_tag = [&](animpack_tag_name name) {
            return animpack_frame_tag(&clip, step.combat.frame, name) != nullptr;
        };
        const bool jumps = has_tag(ANIMPACK_TAG('d', 0, 0));
        player.tick = jumps ? player.tick : clip.frame_ends[step.combat.frame];
        const TickRange ticks{now, std::min(data.total, now + (jumps ? 1 : player.tick - step.combat.tick))};
        add_states(data, ticks, step.combat);
        const bool shakes_ground = step.hit.category != 0 && has_tag(ANIMPACK_TAG('u', 'e', 0));
        if (step.hit.point_count > 0 || shakes_ground) {
            add_hit(data.hits,
                    {ticks, step.hit.damage, reaction.stun, reaction.block_stun, reaction.knocks_down, !player.armed});
            animpack_omf_land(&player);
        }
        now = ticks.end;
    }
}

/// Returns whether the attacker is free again when the clip ends, so that it has an advantage.
bool read_omf_clip(const PackFile& pack, const animpack_clip& clip, FrameData& data) {
    const animpack_omf_move* move = clip.omf.move;
    const HitWindow reaction = move != nullptr ? omf_reaction(pack, clip.omf) : HitWindow{};
    follow_omf_clip(clip, reaction, data);
    if (move == nullptr || pack.describe(clip.omf.bank).kind != ANIMPACK_FIGHTER) {
        return false;
    }
    // Moves that no button starts hold a placeholder.
    data.input = move->input[0] == 'P' || move->input[0] == 'K' ? move->input : "";
    data.type = category_names(1U << (move->category & 15U)).front();
    data.is_throw = move->category == omf_throw;
    if (data.is_throw && data.hits.empty()) {
        data.damage = move->damage;
        data.knocks_down = reaction.knocks_down;
    }
    return move->category != omf_projectile && move->on_hit == 0 && !data.is_throw;
}

void read_sprite_clip(const animpack_timeline& timeline, FrameData& data) {
    const animpack_clip& clip = timeline.as.clip;
    std::uint64_t frames_left = std::max(most_repeated_frames, std::uint64_t{2} * clip.frame_count);
    for (std::uint64_t now = 0; clip.sprite.combat != nullptr && now < data.total;) {
        if (frames_left-- == 0) {
            data.is_partial = true;
            return;
        }
        const animpack_combat combat = runtime::combat_at(timeline, seconds_at(timeline, now));
        const TickRange ticks{now, std::min(data.total, now + frame_length(clip, combat.frame))};
        add_states(data, ticks, combat);
        if (animpack_hit hit; animpack_hits_at(&timeline, seconds_at(timeline, now), &hit, 1) > 0) {
            const double stun = std::round(hit.stun_seconds / timeline.tick_seconds);
            const bool goes_on = !data.hits.empty() && data.hits.back().ticks.end == now;
            add_hit(data.hits, {.ticks = ticks,
                                .damage = hit.damage,
                                .stun = stun > 0 ? static_cast<std::uint64_t>(std::min(stun, 0x1p53)) : 0,
                                .is_late = goes_on && !hit.clears_iframes});
        }
        now = ticks.end;
    }
}

bool floors_victim(std::uint32_t hit_type) {
    const std::string name = oni::move_types.spell(hit_type);
    return name.starts_with("Knockdown") || name.starts_with("Blownup");
}

void read_motion(const animpack_timeline& timeline, FrameData& data) {
    const animpack_motion& motion = timeline.as.motion;
    std::vector<std::uint64_t> edges{0, data.total};
    for (const animpack_window& window : std::span(motion.windows, motion.window_count)) {
        edges.insert(edges.end(), {window.start, window.end});
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    for (std::size_t index = 0; edges[index] < data.total; ++index) {
        if (index == most_stretches) {
            data.is_partial = true;
            break;
        }
        const TickRange ticks{edges[index], edges[index + 1]};
        add_states(data, ticks, runtime::combat_at(timeline, seconds_at(timeline, ticks.start)));
    }
    for (const animpack_attack& attack : runtime::attacks(motion)) {
        if (const TickRange ticks{attack.start, std::min<std::uint64_t>(attack.end, data.total)};
            ticks.start < ticks.end) {
            data.hits.push_back(
                {ticks, attack.damage, attack.stun_ticks, attack.block_stun_ticks, floors_victim(attack.hit_type)});
        }
    }
    std::ranges::stable_sort(data.hits, {}, [](const HitWindow& hit) { return hit.ticks.start; });
    data.type = motion.move != nullptr ? oni::move_types.spell(motion.move->type) : "";
    data.is_throw = motion.throw_data != nullptr;
}

void sum_up(FrameData& data, bool frees_attacker) {
    const HitWindow* last = nullptr;
    std::uint64_t end = 0;
    for (const HitWindow& hit : data.hits) {
        end = std::max(end, hit.ticks.end);
        if (!hit.is_late) {
            data.damage = data.damage.value_or(0) + hit.damage;
            last = &hit;
        }
    }
    if (last == nullptr) {
        return;
    }
    data.startup = data.hits.front().ticks.start;
    if (data.is_partial) {
        data.damage.reset();
        return;
    }
    data.active = end - *data.startup;
    data.recovery = data.total - end;
    data.knocks_down = last->knocks_down;
    // The tick on which a hit lands is spent; an instant is not.
    const std::uint64_t left = data.total - last->ticks.start - (data.unit == TimeUnit::ticks ? 1 : 0);
    const auto advantage = [&](std::uint64_t stun) {
        return stun > 0 && frees_attacker && !data.loops ? std::optional(static_cast<std::int64_t>(stun - left))
                                                         : std::nullopt;
    };
    data.stun = last->stun > 0 ? std::optional(last->stun) : std::nullopt;
    data.block_stun = last->block_stun > 0 ? std::optional(last->block_stun) : std::nullopt;
    data.on_hit = last->knocks_down ? std::nullopt : advantage(last->stun);
    data.on_block = advantage(last->block_stun);
}

} // namespace

FrameData frame_data(const PackFile& pack, animpack_asset asset) {
    const animpack_timeline timeline = pack.get(animpack_get_timeline, asset);
    FrameData data{.name = pack.describe(asset).name,
                   .next = pack.name_of(timeline.next).value_or(""),
                   .unit = unit_of(timeline.tick_seconds),
                   .tick_seconds = timeline.tick_seconds,
                   .total = timeline.length,
                   .loops = timeline.loop != 0};
    bool frees_attacker = true;
    if (timeline.kind == ANIMPACK_MOTION) {
        read_motion(timeline, data);
    } else if (timeline.as.clip.is_omf) {
        frees_attacker = read_omf_clip(pack, timeline.as.clip, data);
    } else {
        read_sprite_clip(timeline, data);
    }
    sum_up(data, frees_attacker);
    return data;
}

double seconds_at(const animpack_timeline& timeline, std::uint64_t tick) {
    return (static_cast<double>(tick) + 0.5) * timeline.tick_seconds;
}

TimeUnit unit_of(double tick_seconds) {
    return tick_seconds == 0.001 ? TimeUnit::ms : TimeUnit::ticks;
}

std::string_view unit_name(TimeUnit unit) {
    return unit == TimeUnit::ms ? "ms" : "ticks";
}

std::vector<std::string> category_names(std::uint32_t categories) {
    constexpr std::array<std::string_view, 16> names{"misc",   "",        "throw", "",           "low",
                                                     "mid",    "high",    "jump",  "projectile", "basic",
                                                     "hazard", "victory", "scrap", "destruction"};
    if (categories == ANIMPACK_ALL_CATEGORIES) {
        return {"all"};
    }
    std::vector<std::string> found;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        if ((categories >> bit & 1U) != 0) {
            found.push_back(names[bit].empty() ? fmt::format("category {}", bit) : std::string(names[bit]));
        }
    }
    return found;
}

} // namespace animc
