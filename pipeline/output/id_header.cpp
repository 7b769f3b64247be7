#include "pipeline/output/id_header.hpp"

#include "compiler/compilation.hpp"
#include "formats/common/text.hpp"
#include "formats/oni/enums.hpp"

#include <animpack.hpp>

#include <map>

namespace animc {
namespace {

template <typename Value> Value value_of(runtime::Result<Value> result) {
    return result ? std::move(*result) : throw std::runtime_error(result.message());
}

/// Capitals and digits, with one underscore for each run of anything else.
std::string identifier(std::string_view name) {
    std::string text;
    for (const char c : name) {
        const char lower = to_lower(c);
        if (is_digit(c) || is_letter(c)) {
            text += is_digit(c) ? c : static_cast<char>(lower - 'a' + 'A');
        } else if (!text.empty() && text.back() != '_') {
            text += '_';
        }
    }
    return text.ends_with('_') ? text.substr(0, text.size() - 1) : text;
}

std::string enumeration_text(const std::string& prefix, const oni::Enumeration& enumeration) {
    std::string text = "\nenum {\n";
    for (std::size_t index = 0; index < enumeration.names.size(); ++index) {
        if (const std::string_view name = enumeration.names[index]; !name.empty()) {
            text +=
                fmt::format("    {}_{} = {},\n", prefix, name, enumeration.is_set ? std::size_t{1} << index : index);
        }
    }
    return text + "};\n";
}

} // namespace

std::string id_header_text(std::string_view pack_bytes, std::string_view header_path) {
    std::string prefix = identifier(without_extension(file_name(header_path)));
    prefix = prefix.empty() || is_digit(prefix[0]) ? "ASSETS" + prefix : prefix;
    const runtime::Pack pack = value_of(runtime::Pack::open_memory(std::as_bytes(std::span(pack_bytes))));
    std::map<std::string, std::vector<animpack_id>> ids_by_name;
    bool has_movesets = false;
    for (animpack_asset asset = 0; asset < pack.asset_count(); ++asset) {
        const animpack_info info = value_of(pack.describe(asset));
        ids_by_name[identifier(fmt::format("{}_{}", prefix, info.name))].push_back(animpack_id_of(info.name));
        has_movesets = has_movesets || info.kind == ANIMPACK_MOVESET;
    }
    std::string text =
        fmt::format("{1} Give these ids to animpack_find_id. */\n#ifndef {0}_included\n#define {0}_included\n\n"
                    "#include <stdint.h>\n\n",
                    prefix, id_header_start);
    for (const auto& [name, ids] : ids_by_name) {
        for (const animpack_id id : ids) {
            // Names that differ only in case or punctuation all get their id, so that none silently means another.
            const std::string suffix = ids.size() > 1 || name == prefix ? fmt::format("_{:016X}", id) : "";
            text += fmt::format("#define {}{} UINT64_C(0x{:016X})\n", name, suffix, id);
        }
    }
    if (has_movesets) {
        text += enumeration_text(prefix + "_type", oni::move_types) + enumeration_text(prefix + "_state", oni::states) +
                enumeration_text(prefix + "_variant", oni::variants);
    }
    return text + "\n#endif\n";
}

} // namespace animc
