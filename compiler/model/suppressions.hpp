#pragma once

#include "compiler/model/diagnostic.hpp"

#include <map>

namespace animc {

/// The comments of a text source that allow rules. `animc: allow RULE...` covers its own line, or the next if it stands
/// alone; `animc: allow-file RULE...` covers them all.
class Suppressions {
public:
    /// `text` must outlive it.
    explicit Suppressions(std::string_view text);

    [[nodiscard]] bool allows(std::string_view rule, std::size_t line) const;
    void report_unknown_rules(const Reporter& report) const;

private:
    static constexpr std::size_t every_line = 0;

    std::string_view text_;
    std::multimap<std::size_t, std::string_view> rules_by_line_;
};

} // namespace animc
