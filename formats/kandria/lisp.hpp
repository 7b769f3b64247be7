// A reader for Common Lisp data. It never evaluates anything.
#pragma once

#include "formats/common/format_error.hpp"

#include <string_view>

namespace animc::lisp {

enum class Kind : std::uint8_t { list, keyword, symbol, string, number };

/// Forms lie in one array, each list followed by all that it contains. NIL is read as the empty list.
struct Form {
    Kind kind = Kind::list;
    std::uint32_t size = 1; // itself and all that it contains
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    double number = 0;

    [[nodiscard]] Span at() const { return {offset, kind == Kind::list ? 1 : length}; }
    [[nodiscard]] bool is_nil() const { return kind == Kind::list && size == 1; }

    /// Walks the items of a list.
    struct Iterator {
        const Form* form;

        const Form& operator*() const { return *form; }
        const Form* operator->() const { return form; }
        Iterator& operator++() {
            form += form->size;
            return *this;
        }
        bool operator==(const Iterator&) const = default;
    };

    [[nodiscard]] Iterator begin() const { return {this + 1}; }
    [[nodiscard]] Iterator end() const { return {this + size}; }
};

/// The first form is a list of the file's top-level forms.
std::vector<Form> read(std::string_view text);

/// Lower case, for accented Latin, Greek and Cyrillic too, as Lisp's reader ignores the case of those.
std::string folded(std::string_view name);

/// A string's characters, or a symbol's name in lower case and without its package.
std::string text_of(const Form& form, std::string_view text);

} // namespace animc::lisp
