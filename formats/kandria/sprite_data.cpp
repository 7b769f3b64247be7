#include "formats/kandria/sprite_data.hpp"

#include "formats/common/text.hpp"
#include "formats/kandria/lisp.hpp"

#include <bitset>
#include <limits>
#include <utility>

namespace animc::kandria {
namespace {

using lisp::Form;
using lisp::Kind;

enum class FileKey { source, animation_data, albedo, palette, palettes, animations, frames, tile_types };
constexpr std::array<std::string_view, 8> file_keys{":source",   ":animation-data", ":albedo", ":palette",
                                                    ":palettes", ":animations",     ":frames", ":tile-types"};

enum class EntryKey { start, end, loop_to, next, cooldown, frame_data };
constexpr std::array<std::string_view, 6> entry_keys{":start", ":end", ":loop-to", ":next", ":cooldown", ":frame-data"};

enum class RecordKey {
    damage,
    stun_time,
    flags,
    effect,
    velocity,
    acceleration,
    multiplier,
    knockback,
    hurtbox,
    offset
};
constexpr std::array<std::string_view, 10> record_keys{":damage",   ":stun-time",    ":flags",      ":effect",
                                                       ":velocity", ":acceleration", ":multiplier", ":knockback",
                                                       ":hurtbox",  ":offset"};

enum class Unknown : bool { ignored, refused };

class Parser {
public:
    Parser(std::string_view text, FormatErrors& errors) : text_(text), errors_(errors) {}

    SpriteData parse(const Form& file) {
        auto form = file.begin();
        if (form != file.end() && form->kind == Kind::string) {
            data_.source = string(*form);
            while (++form != file.end()) {
                read_entry(*form);
            }
        } else if (form != file.end() && form->size > 1 && form->begin()->kind == Kind::keyword) {
            each_property<FileKey>(form->begin(), form->end(), file_keys, Unknown::ignored,
                                   [this](FileKey key, const Form& value) { read_file_property(key, value); });
            if (++form != file.end()) {
                throw malformed(form->at(), "this lies after the end of the sprite data; is a parenthesis misplaced?");
            }
        } else if (form != file.end() && text_.find(":frame-data") != std::string_view::npos) {
            throw FormatError(Fault::unsupported, form->at(),
                              "this is Kandria's grid format from before May 2020, which has no Aseprite sheet");
        }
        if (is_tile_set_ || (!data_.source && !data_.animation_data && data_.entries.empty() && errors_.empty())) {
            throw FormatError(Fault::foreign, {}, "it is {}Kandria sprite data",
                              is_tile_set_ ? "a tile set, not " : "not ");
        }
        return std::move(data_);
    }

private:
    /// Of a repeated key, Lisp takes the leftmost.
    template <typename Key, typename Read>
    void each_property(Form::Iterator item, Form::Iterator end, std::span<const std::string_view> keys, Unknown unknown,
                       Read read) {
        std::bitset<16> seen;
        auto found = keys.begin();
        for (; item != end; ++item) {
            const Form& key = *item;
            const std::string_view name = text_.substr(key.offset, key.length);
            if (key.kind != Kind::keyword) {
                throw malformed(key.at(), "expected a keyword, such as {}", keys[0]);
            }
            if (++item == end) {
                throw malformed(key.at(), "`{}` has no value", name);
            }
            // The editor writes keys in order and in lower case.
            found = std::find(found, keys.end(), name);
            if (found == keys.end()) {
                found = std::ranges::find_if(keys, [name](auto known) { return equal_ignoring_case(known, name); });
            }
            if (const auto index = static_cast<std::size_t>(found - keys.begin()); found == keys.end()) {
                report_unknown(key, suggestion(name, keys), unknown);
            } else if (!seen[index]) {
                seen[index] = true;
                collecting(errors_, [&] { read(static_cast<Key>(index), *item); });
            }
        }
    }

    void report_unknown(const Form& key, const std::string& hint, Unknown unknown) {
        const std::string_view name = text_.substr(key.offset, key.length);
        if (unknown == Unknown::refused) {
            errors_.push_back(malformed(key.at(), "`{}` is not a key here{}", name, hint));
        } else if (!hint.empty()) {
            errors_.push_back(irregular(key.at(), "`{}` is ignored{}", name, hint));
        }
    }

    static const Form& expect(const Form& form, Kind kind, std::string_view what) {
        if (form.kind != kind) {
            throw malformed(form.at(), "expected {}", what);
        }
        return form;
    }

    static float number(const Form& form) {
        if (std::abs(expect(form, Kind::number, "a number").number) > std::numeric_limits<float>::max()) {
            throw malformed(form.at(), "the number is too large");
        }
        return static_cast<float>(form.number);
    }

    static std::optional<Located<std::int32_t>> integer(const Form& form) {
        if (form.is_nil()) {
            return std::nullopt;
        }
        if (form.kind != Kind::number || form.number != std::floor(form.number) || std::abs(form.number) > 1e9) {
            throw malformed(form.at(), "expected a whole number");
        }
        return {{static_cast<std::int32_t>(form.number), form.at()}};
    }

    template <std::size_t Count> static void read_vector(const Form& form, std::array<float, Count>& vector) {
        if (form.size != Count + 1) {
            throw malformed(form.at(), "expected a list of {} numbers", Count);
        }
        float* component = vector.data();
        for (const Form& item : form) {
            *component++ = number(item);
        }
    }

    [[nodiscard]] std::optional<Located<std::string>> string(const Form& form) const {
        if (form.is_nil()) {
            return std::nullopt;
        }
        return {{lisp::text_of(expect(form, Kind::string, "a string"), text_), form.at()}};
    }

    [[nodiscard]] std::optional<Located<std::string>> symbol(const Form& form) const {
        if (form.is_nil()) {
            return std::nullopt;
        }
        return {{lisp::text_of(form.kind == Kind::keyword ? form : expect(form, Kind::symbol, "a name"), text_),
                 form.at()}};
    }

    void read_file_property(FileKey key, const Form& value) {
        switch (key) {
        case FileKey::source: // A list is the recipe of a generated portrait, which names its sheet elsewhere.
            data_.source = value.kind == Kind::list ? std::nullopt : string(value);
            break;
        case FileKey::animation_data: data_.animation_data = string(value); break;
        case FileKey::albedo: data_.albedo = string(value); break;
        case FileKey::palette: data_.palette = string(value); break;
        case FileKey::palettes:
            for (const Form& name : expect(value, Kind::list, "a list of names")) {
                data_.palette_names.push_back(lisp::text_of(expect(name, Kind::string, "a string"), text_));
            }
            break;
        case FileKey::animations:
            for (const Form& entry : expect(value, Kind::list, "a list of animations")) {
                collecting(errors_, [&] { read_entry(entry); });
            }
            break;
        case FileKey::frames: data_.frames = {records(value), value.at()}; break;
        case FileKey::tile_types: is_tile_set_ = true; break;
        }
    }

    void read_entry(const Form& form) {
        if (form.size == 1 || form.begin()->is_nil()) {
            throw malformed(form.at(), "expected an animation, such as (STAND :next STAND)");
        }
        auto item = form.begin();
        Entry& entry = data_.entries.emplace_back();
        entry.name = *symbol(*item);
        each_property<EntryKey>(++item, form.end(), entry_keys, Unknown::refused, [&](EntryKey key, const Form& value) {
            switch (key) {
            case EntryKey::start: entry.start = integer(value); break;
            case EntryKey::end: entry.end = integer(value); break;
            case EntryKey::loop_to: entry.loop_to = integer(value); break;
            case EntryKey::next: entry.next = symbol(value); break;
            case EntryKey::cooldown: entry.cooldown_seconds = value.is_nil() ? 0 : number(value); break;
            case EntryKey::frame_data: entry.records = records(value); break;
            }
        });
    }

    std::vector<Record> records(const Form& list) {
        std::vector<Record> result;
        for (const Form& form : expect(list, Kind::list, "a list of frames")) {
            Record& record = result.emplace_back();
            record.at = form.at();
            collecting(errors_, [&] {
                each_property<RecordKey>(expect(form, Kind::list, "a frame").begin(), form.end(), record_keys,
                                         Unknown::refused,
                                         [&](RecordKey key, const Form& value) { read_field(key, value, record); });
            });
        }
        return result;
    }

    void read_field(RecordKey key, const Form& value, Record& record) {
        if (value.is_nil()) {
            return;
        }
        switch (key) {
        case RecordKey::damage: record.damage = number(value); break;
        case RecordKey::stun_time: record.stun_seconds = number(value); break;
        case RecordKey::flags: record.flags = integer(value)->value; break;
        case RecordKey::effect: // One version of the editor saved effects as strings.
            record.effect = (value.kind == Kind::string ? string(value) : symbol(value))->value;
            break;
        case RecordKey::velocity: read_movement(Movement::velocity, value, record); break;
        case RecordKey::acceleration: read_movement(Movement::acceleration, value, record); break;
        case RecordKey::multiplier: read_vector(value, record.multiplier); break;
        case RecordKey::knockback: read_vector(value, record.knockback); break;
        case RecordKey::hurtbox:
            read_vector(value, record.hurtbox);
            record.hurtbox_at = value.at();
            break;
        case RecordKey::offset: read_vector(value, record.offset); break;
        }
    }

    void read_movement(Movement movement, const Form& value, Record& record) {
        if (const Movement before = std::exchange(data_.movement, movement);
            before != Movement::unstated && before != movement) {
            throw malformed(value.at(),
                            "the file uses both :velocity and :acceleration, which no version of Kandria takes");
        }
        read_vector(value, record.movement);
    }

    std::string_view text_;
    FormatErrors& errors_;
    SpriteData data_;
    bool is_tile_set_ = false;
};

/// Whether the first form starts as sprite data does. A game's code shares the extension, and need not be readable.
bool starts_like_data(std::string_view text) {
    for (text = trim(text); text.starts_with(';') || text.starts_with("#|"); text = trim(text)) {
        const std::size_t end = text[0] == ';' ? text.find_first_of("\r\n") : text.find("|#");
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + (text[0] == ';' ? 1 : 2));
    }
    const std::string start = lowered(text.substr(0, 4096));
    const auto has = [&start](std::string_view word) { return start.find(word) != std::string::npos; };
    // Code starts with a call or a test of features. Of the data, only the grid format starts like a call.
    const bool is_call = start.size() > 1 && start[0] == '(' && is_lower(start[1]);
    if (is_call || start.starts_with('#')) {
        return has(":frame-data") && !has("(def") && !has("in-package");
    }
    return has(":source") || has(":animation") || has(":frame") || (start.starts_with('"') && has(".json"));
}

} // namespace

SpriteData parse_sprite_data(std::string_view text, FormatErrors& errors) {
    if (!starts_like_data(text)) {
        throw FormatError(Fault::foreign, {}, "it is not Kandria sprite data");
    }
    const std::vector<Form> forms = lisp::read(text);
    return Parser(text, errors).parse(forms.front());
}

} // namespace animc::kandria
