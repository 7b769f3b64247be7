#include "formats/aseprite/sheet.hpp"

#include "formats/common/json.hpp"

namespace animc::aseprite {
namespace {

class Parser : JsonDocument {
public:
    Parser(std::string_view text, FormatErrors& errors) : JsonDocument(text), errors_(errors) {}

    Sheet parse() {
        read_document();
        for (Slice& slice : sheet_.slices) {
            std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
        }
        std::ranges::stable_sort(sheet_.cel_texts, {}, &CelText::frame);
        return std::move(sheet_);
    }

private:
    /// Some tools that rewrite exports turn integers into 16.0 or "16".
    std::int32_t integer(Value& value) {
        if (const auto whole = parse_number<std::int32_t>(text(value))) {
            return *whole;
        }
        const std::optional<double> number = parse_number<double>(text(value));
        if (!number || std::abs(*number) > 0x7FFFFFFF || *number != std::floor(*number)) {
            errors_.push_back(malformed(at(value), "expected a whole number of 32 bits"));
            return 1;
        }
        return static_cast<std::int32_t>(*number);
    }

    /// Aseprite leaves its line breaks raw, so they change with the file's line ends.
    static std::string user_data(Value& value) {
        std::string result;
        char previous = 0;
        for (const char c : text(value)) {
            if (previous != '\r' || c != '\n') {
                result += c == '\r' ? '\n' : c;
            }
            previous = c;
        }
        return result;
    }

    static std::uint32_t color(Value& value) {
        const std::string_view digits = text(value);
        std::uint32_t rgba = 0;
        if (digits.size() == 9) {
            std::from_chars(&digits[1], digits.data() + digits.size(), rgba, 16);
        }
        return rgba;
    }

    Rect rect(Value& value) {
        Rect result;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "x") {
                result.x = integer(field);
            } else if (key == "y") {
                result.y = integer(field);
            } else if (key == "w") {
                result.width = integer(field);
            } else if (key == "h") {
                result.height = integer(field);
            }
        });
        return result;
    }

    void read_document() {
        each_field(root(), [&](std::string_view key, Value& field) {
            if (key == "meta") {
                read_meta(field);
            } else if (key == "frames" && field.IsObject()) {
                each_field(field, [&](std::string_view name, Value& frame) { read_frame(name, frame); });
            } else if (key == "frames") {
                sheet_.frames.reserve(field.IsArray() ? field.Size() : 0);
                each_item(field, [&](Value& frame) { read_frame("", frame); });
            }
        });
    }

    void read_frame(std::string_view name, Value& value) {
        Frame& frame = sheet_.frames.emplace_back();
        frame.name = name;
        frame.at = at(value);
        bool has_rect = false;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "filename") {
                frame.name = text(field);
            } else if (key == "frame") {
                frame.rect = rect(field);
                has_rect = true;
            } else if (key == "rotated") {
                frame.rotated = field.IsTrue();
            } else if (key == "spriteSourceSize") {
                frame.trim = rect(field);
            } else if (key == "sourceSize") {
                frame.canvas = rect(field);
            } else if (key == "duration") {
                frame.duration_ms = {integer(field), at(field)};
            }
        });
        if (!has_rect) {
            errors_.push_back(malformed(frame.at, "the frame has no \"frame\" rectangle"));
        }
    }

    void read_meta(Value& value) {
        each_field(value, [&](std::string_view key, Value& field) {
            const Span place = at(field);
            if (key == "image") {
                sheet_.image = {std::string(text(field)), place};
            } else if (key == "size") {
                sheet_.size = {rect(field), place};
            } else if (key == "frameTags") {
                each_item(field, [&](Value& tag) { read_tag(tag); });
            } else if (key == "slices") {
                each_item(field, [&](Value& slice) { read_slice(slice); });
            } else if (key == "layers") {
                each_item(field, [&](Value& layer) { read_layer(layer); });
            }
        });
    }

    Direction direction(Value& value) {
        const Span place = at(value);
        const std::string name = lowered(text(value));
        const auto* found = std::ranges::find(direction_names, name);
        if (found == direction_names.end()) {
            errors_.push_back(malformed(place, "`{}` is not a direction{}", name, suggestion(name, direction_names)));
            return Direction::forward;
        }
        return static_cast<Direction>(found - direction_names.begin());
    }

    void read_tag(Value& value) {
        Tag& tag = sheet_.tags.emplace_back();
        tag.at = at(value);
        tag.from = tag.to = -1;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "name") {
                tag.at = at(field);
                tag.name = text(field);
            } else if (key == "from") {
                tag.from = integer(field);
            } else if (key == "to") {
                tag.to = integer(field);
            } else if (key == "direction") {
                tag.direction = direction(field);
            } else if (key == "repeat") {
                tag.repeat = static_cast<std::uint32_t>(std::max(integer(field), 0));
            } else if (key == "color") {
                tag.color = color(field);
            } else if (key == "data") {
                tag.user_data = user_data(field);
            } else if (key == "next" && field.IsString()) {
                tag.next = text(field);
            } else if (key == "loop" && is_number(field)) {
                tag.loop = integer(field);
            }
        });
    }

    void read_slice(Value& value) {
        Slice& slice = sheet_.slices.emplace_back();
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "name") {
                slice.name = text(field);
            } else if (key == "color") {
                slice.color = color(field);
            } else if (key == "data") {
                slice.user_data = user_data(field);
            } else if (key == "keys") {
                each_item(field, [&](Value& item) { slice.keys.push_back(slice_key(item)); });
            }
        });
    }

    SliceKey slice_key(Value& value) {
        SliceKey result;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "frame") {
                result.frame = integer(field);
            } else if (key == "bounds") {
                result.bounds = rect(field);
            } else if (key == "center") {
                result.center = rect(field);
            } else if (key == "pivot") {
                result.pivot = rect(field);
            }
        });
        return result;
    }

    void read_layer(Value& value) {
        std::string name;
        std::vector<CelText> cels;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "name") {
                name = text(field);
            } else if (key == "cels") {
                each_item(field, [&](Value& item) { cels.push_back(cel_text(item)); });
            }
        });
        for (CelText& cel : cels) {
            if (!cel.text.empty()) {
                sheet_.cel_texts.push_back({cel.frame, name, std::move(cel.text)});
            }
        }
    }

    CelText cel_text(Value& value) {
        CelText cel;
        each_field(value, [&](std::string_view key, Value& field) {
            if (key == "frame") {
                cel.frame = integer(field);
            } else if (key == "data") {
                cel.text = user_data(field);
            }
        });
        return cel;
    }

    FormatErrors& errors_;
    Sheet sheet_;
};

/// By its words rather than its structure, so that a damaged export is reported and not passed over.
bool looks_like_export(std::string_view text) {
    const auto has = [text](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return trim(text).starts_with('{') && has("\"frames\"") && has("\"frame\"") && has("\"duration\"") &&
           (has("\"spriteSourceSize\"") || has("\"frameTags\""));
}

} // namespace

Sheet parse_sheet(std::string_view text, FormatErrors& errors) {
    if (!looks_like_export(text)) {
        throw FormatError(Fault::foreign, {}, "it is not a sprite sheet from Aseprite");
    }
    return Parser(text, errors).parse();
}

} // namespace animc::aseprite
