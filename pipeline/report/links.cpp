#include "pipeline/report/links.hpp"

#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/report/playback.hpp"

#include <animpack.hpp>

#include <set>

namespace animc::report {
namespace {

struct Link {
    std::string_view type;
    animpack_asset to = ANIMPACK_NONE;
    std::string category; // of moves, in place of one asset

    auto operator<=>(const Link&) const = default;
};

using Links = std::set<Link>;

void add_omf_links(const PackFile& pack, animpack_asset asset, const animpack_clip& clip, Links& links) {
    const animpack_omf_bank bank =
        clip.omf.bank == ANIMPACK_NONE ? animpack_omf_bank{} : pack.get(animpack_get_omf_bank, clip.omf.bank);
    const auto add = [&](std::string_view type, std::int32_t number) {
        // A footer's numbers are the victim's, who could be any fighter.
        if (clip.omf.move != nullptr && number >= 0 && number < ANIMPACK_OMF_ANIMATIONS) {
            links.insert({type, bank.animations[number]});
        }
    };
    for (const StateWindow& window : frame_data(pack, asset).cancel) {
        add("chain", window.number);
        for (const std::string& category : category_names(window.categories)) {
            links.insert({"chain", ANIMPACK_NONE, category});
        }
    }
    for (std::uint32_t frame = 0; frame < clip.frame_count; ++frame) {
        for (const animpack_event& event : frame_events(clip, frame)) {
            if (event.type == ANIMPACK_EVENT_SPAWN || event.type == ANIMPACK_EVENT_SWITCH) {
                add(event.type == ANIMPACK_EVENT_SPAWN ? "spawn" : "switch", event.value);
            }
        }
    }
    if (const animpack_omf_move* move = clip.omf.move; move != nullptr && clip.omf.role == ANIMPACK_OMF_MAIN) {
        const auto or_none = [](std::uint8_t number) { return number == 0 ? -1 : number; };
        add("on hit", or_none(move->on_hit));
        add("on miss", or_none(move->on_miss));
        add("next", move->category == omf_projectile ? or_none(move->successor) : -1);
    }
}

Links links_of(const PackFile& pack, animpack_asset asset, const ThrowCharts& throws) {
    const std::uint32_t kind = pack.describe(asset).kind;
    if (kind == ANIMPACK_MOVESET) {
        return {{"parent", pack.get(animpack_get_moveset, asset).parent}};
    }
    if (!has_frame_data(kind)) {
        return {};
    }
    const animpack_timeline timeline = pack.get(animpack_get_timeline, asset);
    Links links{timeline.loop != 0 ? Link{"loop", asset} : Link{"next", timeline.next}};
    if (kind == ANIMPACK_MOTION) {
        const animpack_motion& motion = timeline.as.motion;
        for (const animpack_text name : std::span(motion.follow_ups, motion.follow_up_count)) {
            links.insert({"chain", animpack_find(pack.handle(), animpack_string(motion.strings, name))});
        }
        links.insert({"victim", throws.victim_of(asset)});
    } else if (timeline.as.clip.is_omf) {
        add_omf_links(pack, asset, timeline.as.clip, links);
    }
    return links;
}

} // namespace

void write_links(const PackFile& pack, animpack_asset asset, const ThrowCharts& throws, Json& json) {
    Links links = links_of(pack, asset, throws);
    std::erase_if(links, [&pack](const Link& link) { return link.to >= pack.asset_count() && link.category.empty(); });
    if (!links.empty()) {
        json.objects_field("links", links, [&](const Link& link) {
            json.field("type", link.type);
            link.category.empty() ? json.field("to", link.to) : json.field("category", link.category);
        });
    }
}

} // namespace animc::report
