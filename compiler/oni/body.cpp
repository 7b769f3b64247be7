#include "compiler/oni/body.hpp"

#include "formats/oni/enums.hpp"

namespace animc::oni {

std::optional<std::vector<BoneDraft>> resolve_body(const Body& body, const Reporter& report) {
    const std::size_t count = body.parts.size();
    if (count == 0 || body.translations.size() != count) {
        report(Rule::malformed, body.at, "{} has {} and {}", body.name, counted(count, "part"),
               counted(body.translations.size(), "translation"));
        return std::nullopt;
    }
    std::vector<BoneDraft> drafts;
    for (std::size_t index = 0; index < count; ++index) {
        drafts.push_back({.id = static_cast<std::int32_t>(index),
                          .name = index < bones.names.size() ? bones.names[index] : "",
                          .local = to_matrix(body.translations[index]),
                          .at = body.parts[index].at});
    }
    for (std::size_t parent = 0; parent < count; ++parent) {
        for (std::size_t child = body.parts[parent].child; child != 0; child = body.parts[child].sibling) {
            if (child >= count || drafts[child].parent) {
                report(Rule::malformed, body.parts[parent].at,
                       "the children of part {} of {} lead to part {}, which {}", parent, body.name, child,
                       child >= count ? "does not exist" : "already has a parent");
                return std::nullopt;
            }
            drafts[child].parent = parent;
        }
    }
    for (std::size_t index = 1; index < count; ++index) {
        const Body::Part& part = body.parts[index];
        if (!drafts[index].parent) {
            report(Rule::oni_body_parent, part.at,
                   "no child or sibling link of {} leads to part {}, so it is a second root", body.name, index);
        } else if (part.parent != drafts[index].parent) {
            report(Rule::oni_body_parent, part.at,
                   "part {} of {} names {} as its parent, but the links make it {}, which wins", index, body.name,
                   part.parent, *drafts[index].parent);
        }
    }
    return drafts;
}

} // namespace animc::oni
