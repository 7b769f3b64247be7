#include "compiler/sprites/kandria_join.hpp"

#include "compiler/model/speller.hpp"
#include "formats/kandria/lisp.hpp"

#include <utility>

namespace animc::sprites {
namespace {

using kandria::Entry;
using kandria::Record;

/// "Light Ground 1" is the symbol light-ground-1.
std::string symbol_for(std::string_view tag) {
    std::string symbol = lisp::folded(tag);
    std::ranges::replace_if(
        symbol, [](char c) { return c == ' ' || c == '_'; }, '-');
    return symbol;
}

void apply(const Record& record, FrameDraft& frame) {
    const auto [x, y, half_width, half_height] = record.hurtbox;
    const bool is_square = half_width > 0 && half_width == half_height;
    frame.combat = {.flags = (static_cast<std::uint32_t>(record.flags) & 15U) | flag_if(is_square, ANIMPACK_INERT_BOX),
                    .damage = record.damage,
                    .stun_seconds = record.stun_seconds,
                    .movement = {record.movement[0], record.movement[1]},
                    .multiplier = {record.multiplier[0], record.multiplier[1]},
                    .knockback = {record.knockback[0], record.knockback[1]},
                    .hitbox = {x, y, half_width, half_height},
                    .offset = {record.offset[0], record.offset[1]}};
    frame.effect = record.effect;
    frame.combat_at = record.at;
    frame.box_at = record.hurtbox_at;
}

class Join {
public:
    Join(const kandria::SpriteData& data, ResolvedSheet& sheet, const Reporter& report, const Reporter& sheet_report)
        : data_(data), sheet_(sheet), report_(report), sheet_report_(sheet_report), entry_of_(sheet.tags.size()) {
        for (const aseprite::Tag& tag : sheet.tags) {
            names_.push_back(symbol_for(tag.name));
            tag_named_.emplace(names_.back(), names_.size() - 1);
        }
        name_views_.assign(names_.begin(), names_.end());
    }

    std::vector<ClipDraft> run() {
        place_records_by_position();
        for (const auto& [entry, tag] : find_tags()) {
            if (entry_of_[tag] == entry) {
                place_records(*entry, sheet_.tag_frames[tag]);
            }
        }
        std::vector<ClipDraft> clips;
        for (std::size_t tag = 0; tag < names_.size(); ++tag) {
            if (!sheet_.tag_frames[tag].empty()) {
                clips.push_back(clip(tag));
            }
        }
        return clips;
    }

private:
    void check_flags(std::span<const Record> records) const {
        for (const Record& record : records) {
            if (record.flags < 0 || record.flags > 15) {
                report_(Rule::combat_unknown_flags, record.at, ":flags is {}, and only #b0000 to #b1111 have a meaning",
                        record.flags);
            }
        }
    }

    /// Dialect C has no :start, and its records simply follow the sheet.
    void place_records_by_position() {
        if (!data_.frames) {
            return;
        }
        const std::vector<Record>& records = data_.frames->value;
        check_flags(records);
        const bool by_position =
            std::ranges::none_of(data_.entries, [](const Entry& entry) { return entry.start.has_value(); });
        if (records.size() != sheet_.frames.size() && !records.empty()) {
            report_(by_position ? Rule::kandria_frame_count : Rule::kandria_stale_count, data_.frames->at,
                    ":frames has {}, and the sheet {}{}", counted(records.size(), "record"),
                    counted(sheet_.frames.size(), "frame"), by_position ? ", so data may lie on the wrong frames" : "");
        }
        for (std::size_t index = 0; by_position && index < std::min(records.size(), sheet_.frames.size()); ++index) {
            apply(records[index], sheet_.frames[index]);
        }
    }

    [[nodiscard]] std::span<const Record> records_of(const Entry& entry) const {
        if (!entry.start || !entry.end || !data_.frames) {
            check_flags(entry.records);
            return entry.records;
        }
        const std::span<const Record> all = data_.frames->value;
        if (entry.start->value < 0 || entry.end->value < entry.start->value || entry.end->value > std::ssize(all)) {
            report_(Rule::kandria_range, entry.end->at, "`{}` runs from {} to {}, but :frames has {}", entry.name.value,
                    entry.start->value, entry.end->value, counted(all.size(), "record"));
            return {};
        }
        return {all.begin() + entry.start->value, all.begin() + entry.end->value};
    }

    /// The entries that have a tag, in their order. Each tag is left with the last of its own.
    std::vector<std::pair<const Entry*, std::size_t>> find_tags() {
        std::vector<std::pair<const Entry*, std::size_t>> pairs;
        for (const Entry& entry : data_.entries) {
            const auto& [name, at] = entry.name;
            const auto found = tag_named_.find(name);
            if (found == tag_named_.end()) {
                report_(Rule::kandria_entry_without_tag, at, "the sheet has no tag for `{}`{}", name,
                        speller_(name, name_views_));
                continue;
            }
            if (std::exchange(entry_of_[found->second], &entry) != nullptr) {
                report_(Rule::kandria_duplicate_entry, at, "`{}` has an earlier entry, which this one overwrites",
                        name);
            }
            pairs.emplace_back(&entry, found->second);
        }
        return pairs;
    }

    /// Data belongs to the sheet's frame, so where tags overlap, the later entry overwrites.
    void place_records(const Entry& entry, std::span<const std::size_t> frames) {
        const std::span<const Record> records = records_of(entry);
        const std::int64_t saved =
            entry.start && entry.end ? entry.end->value - entry.start->value : std::ssize(records);
        if (saved != std::ssize(frames) && !frames.empty() && (entry.start || saved > 0)) {
            report_(Rule::kandria_length_drift, entry.name.at, "`{}` was saved with {} frames, and its tag now has {}",
                    entry.name.value, saved, frames.size())
                .help = "check that its hits still fall on the right pictures, and save it again";
        }
        for (std::size_t index = 0; index < std::min(records.size(), frames.size()); ++index) {
            apply(records[index], sheet_.frames[frames[index]]);
        }
    }

    /// :loop-to counts from the start of the sheet. The game mends it only where it has fallen before its tag.
    [[nodiscard]] std::uint32_t loop_point(const Entry& entry, std::size_t tag) const {
        const std::int64_t first = sheet_.tags[tag].from;
        const auto [written, at] = *entry.loop_to;
        const std::int64_t saved = written - (entry.start ? entry.start->value : first);
        const std::int64_t point = written < first ? saved : written - first;
        const std::int64_t length = std::ssize(sheet_.tag_frames[tag]);
        if (point < 0 || point >= length) {
            report_(Rule::kandria_loop_outside, at,
                    "`{}` loops to frame {}, outside its own {} to {}, so it loops to its first", names_[tag],
                    first + point, first, first + length - 1);
            return 0;
        }
        if (point != saved && saved >= 0 && saved < length) {
            report_(Rule::kandria_loop_drift, at,
                    "`{}` has moved in the sheet, and now loops to its frame {} rather than {}", names_[tag], point,
                    saved);
        }
        return static_cast<std::uint32_t>(point);
    }

    void link(const Entry& entry, std::size_t tag, ClipDraft& clip) const {
        clip.at = entry.name.at;
        clip.header.cooldown_seconds = entry.cooldown_seconds;
        if (entry.next && entry.next->value != clip.name) {
            clip.header.repeat = 1;
            clip.next = entry.next;
        } else if (entry.loop_to) {
            clip.header.loop_to = loop_point(entry, tag);
        }
    }

    [[nodiscard]] ClipDraft clip(std::size_t index) {
        const aseprite::Tag& tag = sheet_.tags[index];
        ClipDraft clip = sheet_.clip(index);
        clip.name = names_[index];
        clip.at = {};
        clip.has_combat = true;
        clip.header.direction = ANIMPACK_FORWARD;
        clip.header.repeat = 0;
        clip.header.movement = data_.movement == kandria::Movement::velocity ? ANIMPACK_DISPLACE : ANIMPACK_ACCELERATE;
        if (tag.direction != aseprite::Direction::forward) {
            sheet_report_(Rule::kandria_direction_ignored, tag.at,
                          "`{}` plays forward, whatever its direction in Aseprite", tag.name);
        }
        for (std::size_t frame = 0; frame < clip.frames.size(); ++frame) {
            if (constexpr std::uint32_t step_ms = 10; clip.frames[frame].duration_ms < step_ms) {
                sheet_report_(Rule::kandria_short_frame, tag.at,
                              "frame {} of `{}` lasts {} ms, less than Kandria's step", frame, tag.name,
                              clip.frames[frame].duration_ms);
            }
        }
        if (entry_of_[index] != nullptr) {
            link(*entry_of_[index], index, clip);
            return clip;
        }
        if (!data_.entries.empty()) {
            sheet_report_(Rule::kandria_tag_without_entry, tag.at, "`{}` has no entry in `{}`, so it loops", tag.name,
                          file_name(report_.file()));
        }
        Entry from_tag;
        from_tag.next = tag.next ? std::optional(Reference{symbol_for(*tag.next), {}}) : std::nullopt;
        from_tag.loop_to = tag.loop ? std::optional(Located<std::int32_t>{*tag.loop, {}}) : std::nullopt;
        link(from_tag, index, clip);
        return clip;
    }

    const kandria::SpriteData& data_;
    ResolvedSheet& sheet_;
    const Reporter& report_;
    const Reporter& sheet_report_;
    std::vector<std::string> names_;
    std::vector<std::string_view> name_views_;
    Speller speller_;
    std::unordered_map<std::string, std::size_t> tag_named_; // the first of each name
    std::vector<const Entry*> entry_of_;
};

} // namespace

std::vector<ClipDraft> join(const kandria::SpriteData& data, ResolvedSheet& sheet, const Reporter& report,
                            const Reporter& sheet_report) {
    return Join(data, sheet, report, sheet_report).run();
}

} // namespace animc::sprites
