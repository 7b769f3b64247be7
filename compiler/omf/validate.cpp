#include "compiler/omf/validate.hpp"

#include "runtime/playback/frames.hpp"

#include <limits>
#include <utility>

namespace animc::omf {
namespace {

constexpr auto needed_tags = [] {
    std::array<std::optional<TagId>, tag_table.size()> needed;
    std::ranges::transform(tag_table, needed.begin(), [](const TagInfo& tag) { return find_tag(tag.needs); });
    return needed;
}();

class Validator {
public:
    Validator(const Script& script, bool wiki_semantics) : script_(script), wiki_semantics_(wiki_semantics) {}

    void run() {
        for (const Frame& frame : script_.string.frames) {
            total_ticks_ += std::max<int>(frame.ticks, 0);
        }
        const Span whole{0, script_.text.size()};
        if (total_ticks_ == 0 && !script_.string.frames.empty()) {
            script_.report(Rule::omf_no_frames, whole, "every frame lasts 0 ticks, so nothing plays");
        } else if (constexpr auto most = std::numeric_limits<std::int32_t>::max(); total_ticks_ > most) {
            script_.report(Rule::over_limit, whole, "the string lasts {} ticks, past the limit of {}", total_ticks_,
                           most);
        }
        for (const Frame& frame : script_.string.frames) {
            check_frame(frame);
        }
    }

private:
    [[nodiscard]] const Tag* last(TagId id) const { return last_[index_of(id)]; }
    [[nodiscard]] std::string spelled(const Tag& tag) const { return excerpt(script_.spelled(tag.at())); }

    void check_frame(const Frame& frame) {
        const std::span<const Tag> tags = script_.string.tags_of(frame);
        if (frame.ticks < 0) {
            script_.report(Rule::omf_negative_duration, frame.at(), "the frame lasts {} ticks", frame.ticks).help =
                "a `-` straight after the sprite letter is a sign; write the duration before it";
        }
        if (tags.empty()) {
            return;
        }
        if (frame.ticks == 0) {
            script_.report(Rule::omf_zero_tick_tags, frame.at(), "the frame lasts 0 ticks, so its tags never fire");
        }
        for (const Tag& tag : tags) {
            check_range(tag);
            check_repeat(tag);
            last_[index_of(tag.id)] = &tag;
        }
        check_options(tags);
        check_selections(tags);
        check_pairs();
        check_jump();
        check_hit_number();
        for (const Tag& tag : tags) {
            last_[index_of(tag.id)] = nullptr;
        }
    }

    void check_range(const Tag& tag) const {
        if (const TagInfo& known = info(tag.id); tag.value < known.least || tag.value > known.most) {
            script_.report(known.soft_range ? Rule::omf_value_excess : Rule::omf_value_range, tag.at(),
                           "`{}` takes {} to {}, not {}", known.name, known.least, known.most, tag.value);
        }
    }

    void check_repeat(const Tag& tag) const {
        const Tag* earlier = last(tag.id);
        if (earlier != nullptr && tag.id != "mm"_id && tag.id != "mu"_id && tag.id != "mo"_id) {
            script_.report(Rule::omf_repeated_tag, earlier->at(),
                           "`{}` has no effect, because `{}` follows in the same frame", spelled(*earlier),
                           spelled(tag));
        }
    }

    /// Reports once a frame for each tag that is lacking.
    void check_options(std::span<const Tag> tags) const {
        std::array<bool, tag_table.size()> reported{};
        for (const Tag& tag : tags) {
            const std::optional<TagId> needed = needed_tags[index_of(tag.id)];
            if (needed && last(*needed) == nullptr && !std::exchange(reported[index_of(*needed)], true)) {
                script_.report(Rule::omf_orphan_option, tag.at(), "`{}` has no effect, because the frame has no `{}`",
                               spelled(tag), info(*needed).name);
            }
        }
    }

    void check_selections(std::span<const Tag> tags) const {
        const Tag* selection = nullptr;
        bool used = false;
        const bool is_margin = last("mm"_id) != nullptr && has_random_spawn(tags);
        const auto report_unused = [&] {
            if (selection != nullptr && !used && !is_margin) {
                script_.report(Rule::omf_unused_selection, selection->at(),
                               "`{}` has no effect, because no `mu` or `mo` follows it", spelled(*selection));
            }
        };
        for (const Tag& tag : tags) {
            if (tag.id == "mm"_id) {
                report_unused();
                selection = &tag;
                used = false;
            } else if (tag.id == "mu"_id || tag.id == "mo"_id) {
                used = true;
                if (selection == nullptr) {
                    script_.report(Rule::omf_lockout_without_target, tag.at(),
                                   "`{}` needs an `mm` before it in the same frame", spelled(tag));
                }
            }
        }
        report_unused();
    }

    void check_pairs() const {
        for (const auto& [plus, minus] :
             {std::pair(last("x+"_id), last("x-"_id)), std::pair(last("y+"_id), last("y-"_id))}) {
            if (plus != nullptr && minus != nullptr) {
                script_.report(Rule::omf_opposite_moves, plus->at(), "`{}` has no effect, because `{}` wins",
                               spelled(*plus), spelled(*minus));
            }
        }
        if (const Tag* begin = last("bpb"_id), *level = last("bpp"_id);
            begin != nullptr && level != nullptr && begin < level) {
            script_
                .report(Rule::omf_palette_order, begin->at(), "`{}` comes before `{}`, which by the wiki overwrites it",
                        spelled(*begin), spelled(*level))
                .help = "write `bpp` first, and OpenOMF and the wiki agree";
        }
        if (const Tag* first = last("bps"_id), *count = last("bpn"_id);
            first != nullptr && count != nullptr && first->value + count->value > 256) {
            script_.report(Rule::omf_value_range, count->at(), "{} entries from {} run past the palette's 256",
                           count->value, first->value);
        }
    }

    void check_jump() const {
        if (const Tag* jump = last("d"_id)) {
            const std::int64_t target = pack::jump_target(jump->value, total_ticks_, wiki_semantics_);
            if (target < 0 || target >= total_ticks_) {
                script_.report(Rule::omf_jump_outside, jump->at(),
                               "`{}` leads to tick {}, but the last is {}, so the animation ends there", spelled(*jump),
                               target, total_ticks_ - 1);
            }
        }
    }

    void check_hit_number() {
        const Tag* hit = last("q"_id);
        if (hit == nullptr) {
            return;
        }
        if (highest_hit_ == nullptr || hit->value > highest_hit_->value) {
            highest_hit_ = hit;
        } else if (hit->value < highest_hit_->value) {
            script_.report(Rule::omf_hit_order, hit->at(),
                           "`{}` is lower than the earlier `{}`, so it allows no further hit", spelled(*hit),
                           spelled(*highest_hit_));
        } else {
            script_.report(Rule::omf_hit_repeated, hit->at(), "`{}` came before, so it allows no further hit",
                           spelled(*hit));
        }
    }

    const Script& script_;
    bool wiki_semantics_;
    std::int64_t total_ticks_ = 0;
    std::array<const Tag*, tag_table.size()> last_{}; // of each name in the frame at hand
    const Tag* highest_hit_ = nullptr;
};

} // namespace

void validate(const Script& script, bool wiki_semantics) {
    Validator(script, wiki_semantics).run();
}

bool has_random_spawn(std::span<const Tag> tags) {
    return std::ranges::any_of(tags, [](const Tag& tag) { return tag.id == "mrx"_id || tag.id == "mry"_id; });
}

} // namespace animc::omf
