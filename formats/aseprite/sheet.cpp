#include "formats/aseprite/sheet.hpp"

#include "formats/common/text.hpp"

#include <simdjson.h>

namespace animc::aseprite {
namespace {

using Value = simdjson::ondemand::value;
using simdjson::ondemand::json_type;

/// JSON with the raw line breaks that Aseprite leaves in multi-line user data escaped.
struct Repaired {
    std::string text;
    std::vector<std::size_t> grown_at; // where each escape ends
};

constexpr std::size_t escape_growth = 5;

Repaired escape_control_characters(std::string_view text) {
    Repaired result;
    bool in_string = false;
    bool escaped = false;
    for (const char c : text) {
        if (in_string && static_cast<unsigned char>(c) < ' ') {
            result.text += fmt::format("\\u{:04x}", static_cast<int>(c));
            result.grown_at.push_back(result.text.size());
        } else {
            result.text += c;
        }
        in_string = in_string != (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
    }
    return result;
}

class Parser {
public:
    Parser(std::string_view text, FormatErrors& errors) : json_(text), errors_(errors) {}

    Sheet parse() {
        simdjson::error_code status = parser_.iterate(json_).get(document_);
        if (status == simdjson::UNESCAPED_CHARS || status == simdjson::UNCLOSED_STRING) {
            Repaired repaired = escape_control_characters(json_);
            json_ = repaired.text;
            grown_at_ = std::move(repaired.grown_at);
            status = parser_.iterate(json_).get(document_);
        }
        if (status != simdjson::SUCCESS) {
            throw malformed({}, "the JSON cannot be read: {}", simdjson::error_message(status));
        }
        try {
            read_document();
        } catch (const simdjson::simdjson_error& error) {
            const char* place = nullptr;
            const Span at = document_.current_location().get(place) == simdjson::SUCCESS ? span_of({place, 1}) : last_;
            throw malformed(at, "the JSON cannot be read: {}", error.what());
        }
        return std::move(sheet_);
    }

private:
    [[nodiscard]] Span span_of(std::string_view part) const {
        Span span = span_in(json_, trim(part));
        span.offset -= escape_growth *
                       static_cast<std::size_t>(std::ranges::upper_bound(grown_at_, span.offset) - grown_at_.begin());
        return span;
    }

    Span at(Value& value) { return last_ = span_of(value.raw_json_token()); }

    template <typename Read> void each_field(Value& value, Read read) {
        for (simdjson::ondemand::field field : value.get_object()) {
            const std::string_view key = field.unescaped_key();
            read(key, field.value());
        }
    }

    /// Kandria's tools write an empty list for false and for null, and some write null for an empty list.
    template <typename Read> void each_item(Value& value, Read read) {
        if (value.type() != json_type::null) {
            for (Value item : value.get_array()) {
                read(item);
            }
        }
    }

    /// Some tools that rewrite exports turn integers into 16.0 or "16".
    std::int32_t integer(Value& value) {
        std::string_view token = trim(value.raw_json_token());
        token = token.size() > 2 && token.front() == '"' ? token.substr(1, token.size() - 2) : token;
        if (const auto whole = parse_number<std::int32_t>(token)) {
            return *whole;
        }
        const std::optional<double> number = parse_number<double>(token);
        if (!number || std::abs(*number) > 0x7FFFFFFF || *number != std::floor(*number)) {
            errors_.push_back(malformed(at(value), "expected a whole number of 32 bits"));
            return 1;
        }
        return static_cast<std::int32_t>(*number);
    }

    static std::string text(Value& value) {
        return value.type() == json_type::string ? std::string(std::string_view(value)) : "";
    }

    static std::uint32_t color(Value& value) {
        const std::string digits = text(value);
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
        Value root = document_.get_value();
        each_field(root, [&](std::string_view key, Value& field) {
            if (key == "meta") {
                read_meta(field);
            } else if (key == "frames" && field.type() == json_type::object) {
                each_field(field, [&](std::string_view name, Value& frame) { read_frame(name, frame); });
            } else if (key == "frames") {
                each_item(field, [&](Value& frame) { read_frame("", frame); });
            }
        });
        if (const char* rest = nullptr; document_.current_location().get(rest) == simdjson::SUCCESS) {
            throw malformed(span_of({rest, 1}), "text follows the end of the JSON");
        }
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
                frame.rotated = trim(field.raw_json_token()) == "true";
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
                sheet_.image = {text(field), place};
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
                tag.user_data = text(field);
            } else if (key == "next" && field.type() == json_type::string) {
                tag.next = text(field);
            } else if (key == "loop" && field.type() == json_type::number) {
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
                slice.user_data = text(field);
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
                cel.text = text(field);
            }
        });
        return cel;
    }

    simdjson::padded_string json_;
    std::vector<std::size_t> grown_at_;
    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document document_;
    FormatErrors& errors_;
    Sheet sheet_;
    Span last_;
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
