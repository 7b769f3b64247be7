#include "runtime/playback/events.hpp"

#include "runtime/playback/frames.hpp"

#include <algorithm>

namespace animc::pack {
namespace {

using Events = List<animpack_event>;

/// When events fire, and how long a tick is.
struct Moment {
    double seconds = 0;
    double tick_seconds = 0;
};

void add_omf_events(const animpack_clip& clip, std::uint32_t frame, Moment moment, Events& events) {
    const FrameTags tags(clip, frame);
    const auto add = [&](std::uint32_t type, int value, int ticks) {
        events.add({type, moment.seconds, ticks * moment.tick_seconds, frame, value, "", ""});
    };
    const auto add_for = [&](animpack_tag_name name, std::uint32_t type) {
        if (const animpack_tag* tag = tags.find(name)) {
            add(type, tag->value, 0);
        }
    };
    add_for("bj"_tag, ANIMPACK_EVENT_SWITCH);
    int selected = 0;
    for (const animpack_tag tag : tags.all()) {
        if (name_of(tag) == "mm"_tag) {
            selected = tag.value;
        } else if (name_of(tag) == "mu"_tag && selected != 0) {
            add(ANIMPACK_EVENT_LOCK_OUT, selected, tag.value);
        }
    }
    add_for("m"_tag, ANIMPACK_EVENT_SPAWN);
    add_for("md"_tag, ANIMPACK_EVENT_REMOVE);
    add_for("smo"_tag, ANIMPACK_EVENT_MUSIC);
    if (tags.has("smf"_tag)) {
        add(ANIMPACK_EVENT_MUSIC, 0, 0);
    }
    add_for("s"_tag, ANIMPACK_EVENT_SOUND);
}

/// The cues that start in [from, to).
std::span<const animpack_cue> cues_in(std::span<const animpack_cue> cues, Ticks from, Ticks to) {
    const auto is_before = [](const animpack_cue& cue, Ticks limit) { return cue.first < limit; };
    const auto first = std::lower_bound(cues.begin(), cues.end(), from, is_before);
    return {first, std::lower_bound(first, cues.end(), to, is_before)};
}

animpack_event to_event(const animpack_cue& cue, animpack_strings strings, double seconds, double duration) {
    return {cue.type,
            seconds,
            duration,
            cue.first,
            cue.value,
            animpack_string(strings, cue.name),
            animpack_string(strings, cue.detail)};
}

void add_frame_events(const animpack_clip& clip, std::uint32_t frame, Moment moment, Events& events) {
    if (clip.is_omf) {
        add_omf_events(clip, frame, moment, events);
        return;
    }
    for (const animpack_cue& cue : cues_in({clip.sprite.cues, clip.sprite.cue_count}, frame, Ticks{frame} + 1)) {
        events.add(to_event(cue, clip.strings, moment.seconds, 0));
    }
}

void add_clip_events(const animpack_timeline& timeline, Ticks from, Ticks to, Events& events) {
    std::uint32_t previous = from == 0 ? ANIMPACK_NONE : visit_at(timeline, from - 1).frame;
    while (from < to) {
        const Visit visit = visit_at(timeline, from);
        if (visit.frame != previous) {
            add_frame_events(timeline.as.clip, visit.frame, {to_seconds(timeline, from), timeline.tick_seconds},
                             events);
        }
        previous = visit.frame;
        from = visit.end;
    }
}

void add_motion_events(const animpack_timeline& timeline, Ticks from, Ticks to, Events& events) {
    const animpack_motion& motion = timeline.as.motion;
    for (Ticks lap = from - from % timeline.length; lap < to; lap += timeline.length) {
        const Ticks end = std::min(to - lap, timeline.length);
        for (const animpack_cue& cue : cues_in({motion.cues, motion.cue_count}, std::max(from, lap) - lap, end)) {
            events.add(to_event(cue, motion.strings, to_seconds(timeline, lap + cue.first),
                                to_seconds(timeline, cue.last - cue.first)));
        }
    }
}

} // namespace

void add_events(const animpack_timeline& timeline, Ticks from, Ticks to, Events& events) {
    to = timeline.loop == 0 ? std::min(to, timeline.length) : to;
    const auto add = [&](Ticks end) {
        if (from < end) {
            (timeline.kind == ANIMPACK_MOTION ? add_motion_events : add_clip_events)(timeline, from, end, events);
            from = end;
        }
    };
    const auto [start, lap] = laps_of(timeline);
    add(std::min(to, start));
    // Laps are alike, so those with nothing to write are counted rather than played.
    while (lap != 0 && from < to && to - from >= lap) {
        const std::size_t before = events.count();
        add(from + lap);
        if (const std::size_t per_lap = events.count() - before; per_lap == 0 || events.is_full()) {
            const Ticks laps = (to - from) / lap;
            events.skip(laps * per_lap);
            from += laps * lap;
        }
    }
    add(to);
}

} // namespace animc::pack

using namespace animc::pack;

size_t animpack_frame_events(const animpack_clip* clip, uint32_t frame, animpack_event* events, size_t capacity) {
    List list(events, capacity);
    if (frame < clip->frame_count) {
        add_frame_events(*clip, frame, {0, clip->tick_seconds}, list);
    }
    return list.count();
}

size_t animpack_events_between(const animpack_timeline* timeline, double from, double to, animpack_event* events,
                               size_t capacity) {
    List list(events, capacity);
    add_events(*timeline, first_tick_from(*timeline, from), first_tick_from(*timeline, to), list);
    return list.count();
}
