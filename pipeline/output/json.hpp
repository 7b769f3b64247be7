#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace animc {

/// Writes JSON as it goes. A list of objects has one to a line, so that the result reads and diffs well.
class Json {
public:
    /// Takes a number, a bool, text, nullptr, an optional or a range of these, or a function that writes the value.
    template <typename Value> void value(const Value& given) {
        if constexpr (std::invocable<Value>) {
            given();
        } else if constexpr (std::is_same_v<Value, std::nullptr_t>) {
            literal("null");
        } else if constexpr (std::is_same_v<Value, bool>) {
            literal(given ? "true" : "false");
        } else if constexpr (std::is_integral_v<Value>) {
            number(static_cast<std::int64_t>(given));
        } else if constexpr (std::is_floating_point_v<Value>) {
            number(given);
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            string(given);
        } else if constexpr (requires { given.has_value(); }) {
            given ? value(*given) : value(nullptr);
        } else {
            list(given, [this](const auto& item) { this->value(item); });
        }
    }

    template <typename Value> Json& field(std::string_view name, const Value& given) {
        key(name);
        value(given);
        return *this;
    }

    template <typename Write> void object(Write write) {
        open('{');
        write();
        close('}');
    }

    template <typename Write> void array(Write write) {
        open('[');
        write();
        close(']');
    }

    template <typename Range, typename Write> void list(const Range& items, Write write) {
        array([&] {
            for (const auto& item : items) {
                write(item);
            }
        });
    }

    template <typename Write> Json& object_field(std::string_view name, Write write) {
        return field(name, [&] { object(write); });
    }

    /// A field that lists an object for each item.
    template <typename Range, typename Write>
    Json& objects_field(std::string_view name, const Range& items, Write write) {
        return field(name, [&] { list(items, [&](const auto& item) { object([&] { write(item); }); }); });
    }

    /// What has been written since the last call.
    std::string take();
    [[nodiscard]] std::size_t size() const { return text_.size(); }

private:
    void key(std::string_view name);
    void literal(std::string_view text);
    void string(std::string_view text);
    void number(std::int64_t given);
    void number(float given);
    void number(double given);
    void open(char bracket);
    void close(char bracket);

    std::string text_;
    std::string open_brackets_;
    bool needs_comma_ = false;
};

/// Prints what has been written once there is much of it, so that long output needs little memory.
void print_if_long(Json& json);

} // namespace animc
