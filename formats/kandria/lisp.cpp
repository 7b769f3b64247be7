#include "formats/kandria/lisp.hpp"

#include "formats/common/text.hpp"

#include <array>

namespace animc::lisp {
namespace {

constexpr auto ends_token = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\n\v\f\r()\";'`,|\\")) {
        table[static_cast<unsigned char>(c)] = true;
    }
    return table;
}();

/// Nearly every number is a few digits and a point, and `from_chars` takes several times as long over those. Both sides
/// of the division are exact, so it rounds alike.
std::optional<double> parse_short_decimal(std::string_view token) {
    constexpr std::size_t longest = 15;
    const bool is_negative = token[0] == '-';
    token.remove_prefix(is_negative ? 1 : 0);
    if (token.empty() || token.size() > longest || token == ".") {
        return std::nullopt;
    }
    std::int64_t digits = 0;
    std::int64_t divisor = 0; // until the point
    for (const char c : token) {
        if (is_digit(c)) {
            digits = 10 * digits + (c - '0');
            divisor *= 10;
        } else if (c == '.' && divisor == 0) {
            divisor = 1;
        } else {
            return std::nullopt;
        }
    }
    const double size = static_cast<double>(digits) / static_cast<double>(std::max<std::int64_t>(divisor, 1));
    return is_negative ? -size : size;
}

std::optional<double> parse_lisp_number(std::string_view token) {
    if (!is_digit(token[0]) && token[0] != '.' && token[0] != '-' && token[0] != '+') {
        return std::nullopt;
    }
    if (const std::optional<double> plain = parse_short_decimal(token)) {
        return plain;
    }
    if (const std::size_t slash = token.find('/'); slash != std::string_view::npos) {
        const auto numerator = parse_number<std::int64_t>(token.substr(0, slash));
        const auto denominator = parse_number<std::uint64_t>(token.substr(slash + 1));
        if (!numerator || denominator.value_or(0) == 0) {
            return std::nullopt;
        }
        return static_cast<double>(*numerator) / static_cast<double>(*denominator);
    }
    std::string spelled = lowered(token);
    std::ranges::replace_if(
        spelled, [](char c) { return c == 'f' || c == 'd' || c == 's' || c == 'l'; }, 'e');
    return parse_number<double>(spelled);
}

/// For the characters that take two bytes in UTF-8.
unsigned lower_case_of(unsigned code) {
    struct Capitals {
        unsigned first, last, step, distance;
    };
    constexpr std::array<Capitals, 9> capitals{{{0xC0, 0xD6, 1, 32},
                                                {0xD8, 0xDE, 1, 32},
                                                {0x100, 0x12E, 2, 1},
                                                {0x139, 0x147, 2, 1},
                                                {0x14A, 0x176, 2, 1},
                                                {0x179, 0x17D, 2, 1},
                                                {0x391, 0x3AB, 1, 32},
                                                {0x400, 0x40F, 1, 80},
                                                {0x410, 0x42F, 1, 32}}};
    for (const auto [first, last, step, distance] : capitals) {
        if (code >= first && code <= last && (code - first) % step == 0) {
            return code + distance;
        }
    }
    return code;
}

class Reader {
public:
    explicit Reader(std::string_view text) : text_(text) {}

    [[gnu::flatten]] std::vector<Form> run() {
        forms_.reserve(text_.size() / 6 + 1);
        open_list();
        while (skip_blanks()) {
            read_next();
        }
        if (open_.size() > 1) {
            throw malformed(unclosed_list().at(), "this list is never closed");
        }
        close_list();
        return std::move(forms_);
    }

private:
    /// Returns whether anything is left.
    bool skip_blanks() {
        std::size_t next = position_;
        while (next < text_.size() && is_blank(text_[next])) {
            ++next;
        }
        return (position_ = next) < text_.size();
    }

    void read_next() {
        switch (const char c = text_[position_]) {
        case '(':
            open_list();
            ++position_;
            break;
        case ')':
            if (open_.size() == 1) {
                throw malformed({position_, 1}, "this parenthesis closes nothing");
            }
            close_list();
            ++position_;
            break;
        case ';':
            while (position_ < text_.size() && text_[position_] != '\n' && text_[position_] != '\r') {
                ++position_;
            }
            break;
        case '"': read_string(); break;
        case '#': read_dispatch(); break;
        case ',':
            if (position_ > 0 && is_digit(text_[position_ - 1])) {
                throw malformed({position_, 1}, "a number takes a decimal point, and a list only blanks, not a comma");
            }
            [[fallthrough]];
        case '\'':
        case '`':
            throw FormatError(Fault::unsupported, {position_, 1}, "`{}` makes code, and sprite data holds none", c);
        default: read_atom();
        }
    }

    void add(Kind kind, std::size_t start, double number = 0) {
        // In place, since copying a form whose fields were only just written stalls the processor.
        Form& form = forms_.emplace_back();
        form.kind = kind;
        form.offset = static_cast<std::uint32_t>(start);
        form.length = static_cast<std::uint32_t>(position_ - start);
        form.number = number;
    }

    void open_list() {
        open_.push_back(forms_.size());
        add(Kind::list, position_);
    }

    void close_list() {
        forms_[open_.back()].size = static_cast<std::uint32_t>(forms_.size() - open_.back());
        open_.pop_back();
    }

    /// The blanks before a form, if it starts its line.
    [[nodiscard]] std::optional<std::size_t> indent_of(const Form& form) const {
        const std::size_t last = text_.substr(0, form.offset).find_last_not_of(" \t");
        const bool starts_line = last == std::string_view::npos || text_[last] == '\n' || text_[last] == '\r';
        return starts_line ? std::optional(form.offset - (last + 1)) : std::nullopt;
    }

    /// A list that lacks its parenthesis takes an outer list's, so only the layout shows it: it swallows a list that
    /// is indented no further than itself. Ends the reading.
    [[gnu::noinline]] const Form& unclosed_list() {
        const std::size_t innermost = open_.back();
        while (!open_.empty()) {
            close_list();
        }
        for (const Form& list : std::span(forms_).subspan(2)) {
            const auto indent = list.size > 1 && list.begin()->kind != Kind::list ? indent_of(list) : std::nullopt;
            for (const Form& item : list) {
                if (indent && item.kind == Kind::list && indent_of(item).value_or(SIZE_MAX) <= *indent) {
                    return list;
                }
            }
        }
        return forms_[innermost];
    }

    /// Moves past the closing `delimiter`, given the position of the opening one.
    void skip_quoted(char delimiter) {
        const std::size_t start = position_++;
        for (; position_ < text_.size() && text_[position_] != delimiter; ++position_) {
            position_ += text_[position_] == '\\' ? 1U : 0U;
        }
        if (position_++ >= text_.size()) {
            throw malformed({start, 1}, "this `{}` is never closed", delimiter);
        }
    }

    void read_string() {
        const std::size_t start = position_;
        skip_quoted('"');
        add(Kind::string, start);
    }

    std::string_view take_token() {
        const std::size_t start = position_;
        for (;;) {
            const auto* end = text_.begin() + position_;
            while (end != text_.end() && !ends_token[static_cast<unsigned char>(*end)]) {
                ++end;
            }
            position_ = static_cast<std::size_t>(end - text_.begin());
            if (end == text_.end() || (*end != '|' && *end != '\\')) {
                return {text_.begin() + start, end};
            }
            if (*end == '|') {
                skip_quoted('|');
            } else {
                position_ = std::min(position_ + 2, text_.size());
            }
        }
    }

    void read_atom() {
        const std::size_t start = position_;
        const std::string_view token = take_token();
        if (token[0] == ':') {
            add(Kind::keyword, start);
        } else if (const std::optional<double> number = parse_lisp_number(token)) {
            add(Kind::number, start, *number);
        } else {
            add(equal_ignoring_case(token.substr(token.rfind(':') + 1), "nil") ? Kind::list : Kind::symbol, start);
        }
    }

    void read_dispatch() {
        const std::size_t start = position_;
        const std::string_view macro = text_.substr(start, 2);
        position_ += macro.size();
        switch (to_lower(macro.back())) {
        case 'b': read_radix(start, 2); return;
        case 'o': read_radix(start, 8); return;
        case 'x': read_radix(start, 16); return;
        case '|': skip_block_comment(start); return;
        case 'p': return; // The string that follows is all that a pathname is here.
        default:
            throw FormatError(Fault::unsupported, {start, macro.size()},
                              "`{}` is not read, because animc never evaluates Lisp", macro);
        }
    }

    void read_radix(std::size_t start, int radix) {
        const std::string_view digits = take_token();
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, radix);
        if (error != std::errc() || end != digits.data() + digits.size()) {
            throw malformed({start, position_ - start}, "this is not a number in base {}", radix);
        }
        add(Kind::number, start, static_cast<double>(value));
    }

    void skip_block_comment(std::size_t start) {
        for (int depth = 1; depth > 0;) {
            const std::string_view pair = text_.substr(position_, 2);
            if (pair.size() < 2) {
                throw malformed({start, 2}, "this comment is never closed");
            }
            const int change = pair == "#|" ? 1 : pair == "|#" ? -1 : 0;
            depth += change;
            position_ += change == 0 ? 1 : 2;
        }
    }

    std::string_view text_;
    std::size_t position_ = 0;
    std::vector<Form> forms_;
    std::vector<std::size_t> open_;
};

} // namespace

std::vector<Form> read(std::string_view text) {
    return Reader(text).run();
}

std::string folded(std::string_view name) {
    std::string result = lowered(name);
    for (std::size_t i = 0; i + 1 < result.size(); ++i) {
        if (const auto lead = static_cast<unsigned char>(result[i]); (lead & 0xE0U) == 0xC0U) {
            const unsigned code =
                lower_case_of((lead & 0x1FU) << 6U | (static_cast<unsigned char>(result[i + 1]) & 0x3FU));
            result[i] = static_cast<char>(0xC0U | code >> 6U);
            result[++i] = static_cast<char>(0x80U | (code & 0x3FU));
        }
    }
    return result;
}

std::string text_of(const Form& form, std::string_view text) {
    const bool is_string = form.kind == Kind::string;
    const std::string_view token = text.substr(form.offset, form.length);
    std::string result;
    bool in_bars = false;
    for (std::size_t i = 0; i < token.size(); ++i) {
        if (token[i] == '\\' && i + 1 < token.size()) {
            result += token[++i];
        } else if (token[i] == (is_string ? '"' : '|')) {
            in_bars = !in_bars;
        } else if (token[i] == ':' && !in_bars) {
            result.clear();
        } else {
            result += token[i];
        }
    }
    return is_string ? result : folded(result);
}

} // namespace animc::lisp
