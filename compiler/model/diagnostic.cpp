#include "compiler/model/diagnostic.hpp"

#include <algorithm>

namespace animc {
namespace {

Rule rule_for(Fault fault) {
    switch (fault) {
    case Fault::irregular: return Rule::irregular;
    case Fault::unsupported: return Rule::unsupported;
    case Fault::over_limit: return Rule::over_limit;
    case Fault::malformed:
    case Fault::foreign: break;
    }
    return Rule::malformed;
}

} // namespace

Diagnostic& Reporter::add(Rule rule, Span at, std::string message) const {
    // Each takes hundreds of bytes, where its cause may take one.
    constexpr std::size_t most_in_a_file = 100'000;
    if (list_->size() >= most_in_a_file && list_->back().file == file_ &&
        (*list_)[list_->size() - most_in_a_file].file == file_) {
        throw std::overflow_error(fmt::format("`{}` has more than the limit of {} findings", file_, most_in_a_file));
    }
    return list_->emplace_back(Diagnostic{.rule = rule, .file = file_, .at = at, .message = std::move(message)});
}

bool Reporter::accept(const FormatErrors& errors) const {
    for (const FormatError& error : errors) {
        (*this)(rule_for(error.fault()), error.at(), "{}", error.what());
    }
    return std::ranges::all_of(errors, [](const FormatError& error) { return error.fault() == Fault::irregular; });
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    if (text.size() <= longest) {
        return std::string(text);
    }
    std::size_t cut = longest - 3;
    while (cut > 0 && (text[cut] & 0xC0) == 0x80) {
        --cut;
    }
    return std::string(text.substr(0, cut)) + "...";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace animc
