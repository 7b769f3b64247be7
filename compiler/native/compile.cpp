#include "compiler/native/compile.hpp"

#include "compiler/model/speller.hpp"
#include "compiler/native/motions.hpp"
#include "compiler/native/sprites.hpp"
#include "compiler/skeletal/skeleton.hpp"
#include "formats/common/text.hpp"

#include <unordered_set>

namespace animc::native {
namespace {

BoneDraft draft_of(const Bone& bone) {
    const auto [x, y, z, w] = bone.rotation;
    const Vector3 &t = bone.translation, &s = bone.scale;
    BoneDraft draft{.id = bone.id,
                    .name = bone.name.value,
                    .flags = bone.flags,
                    .local = to_matrix(t, bone.rotation, s),
                    .at = bone.name.at};
    draft.rest = {{x, y, z, w}, {t[0], t[1], t[2]}, {s[0], s[1], s[2]}};
    if (const std::optional<Vector3>& position = bone.position) {
        draft.position = {(*position)[0], (*position)[1], (*position)[2]};
    }
    if (bone.inverse_bind) {
        draft.inverse_bind = std::bit_cast<Affine>(*bone.inverse_bind);
    }
    return draft;
}

void add_skeleton(const Skeleton& skeleton, Compilation& compilation) {
    std::unordered_map<std::string_view, std::size_t> by_label;
    std::vector<std::string_view> labels;
    Speller speller;
    for (const Bone& bone : skeleton.bones) {
        const Name& label = bone.label ? *bone.label : bone.name;
        if (!by_label.emplace(label.value, labels.size()).second) {
            compilation.report(Rule::malformed, label.at, "`{}` already has a bone `{}`", skeleton.name.value,
                               label.value);
        }
        if (bone.inverse_bind.has_value() != skeleton.bones[0].inverse_bind.has_value()) {
            compilation.report(Rule::malformed, label.at, "either every bone of `{}` has an `inverse_bind`, or none",
                               skeleton.name.value);
        }
        labels.push_back(label.value);
    }
    if (labels.empty()) {
        compilation.report(Rule::malformed, skeleton.name.at, "`{}` has no bones", skeleton.name.value);
    }
    std::vector<BoneDraft> drafts;
    for (const Bone& bone : skeleton.bones) {
        BoneDraft& draft = drafts.emplace_back(draft_of(bone));
        if (const auto parent = bone.parent ? by_label.find(bone.parent->value) : by_label.end();
            parent != by_label.end()) {
            draft.parent = parent->second;
        } else if (bone.parent) {
            compilation.report(Rule::unknown_reference, bone.parent->at, "`{}` has no bone `{}`{}", skeleton.name.value,
                               bone.parent->value, speller(bone.parent->value, labels));
        }
    }
    lower_skeleton(drafts, compilation.report,
                   compilation.add_member(skeleton.name.value, ANIMPACK_SKELETON, skeleton.name.at));
}

/// Turns a name that a document gives, which is one of its own or an asset's full name, into a full one.
class FullNames {
public:
    FullNames(const Document& document, std::string_view prefix) : prefix_(prefix) {
        for (const Motion& motion : document.motions) {
            own_.insert(motion.combat.motion.value);
        }
        for (const Moveset& moveset : document.movesets) {
            own_.insert(moveset.name.value);
        }
    }

    std::string operator()(const std::string& name) const {
        if (name.starts_with('/')) {
            return name.substr(1);
        }
        // Only Oni's full names lack a slash, so any other such name is a misspelt one of this file's.
        const bool is_full =
            name.find('/') != std::string::npos || name.starts_with("TRAM") || name.starts_with("TRAC");
        return own_.contains(name) || !is_full ? std::string(prefix_) + name : name;
    }

    Reference operator()(const Name& name) const { return {(*this)(name.value), name.at}; }

private:
    std::string_view prefix_;
    std::unordered_set<std::string_view> own_;
};

void complete_follow_ups(Document& document, const FullNames& in_full) {
    const auto complete = [&in_full](Combat& combat) {
        std::ranges::transform(combat.follow_ups, combat.follow_ups.begin(), std::cref(in_full));
    };
    std::ranges::for_each(document.motions, complete, &Motion::combat);
    std::ranges::for_each(document.extensions, complete);
}

void add_movesets(const Document& document, const FullNames& in_full, Compilation& compilation) {
    for (const Moveset& moveset : document.movesets) {
        Roster roster{compilation.asset_count(), moveset.parent ? in_full(*moveset.parent) : Reference{}, {}, false};
        for (const Moveset::Entry& entry : moveset.moves) {
            roster.entries.push_back({in_full(entry.motion), static_cast<std::uint16_t>(entry.weight)});
        }
        compilation.unit.rosters.push_back(std::move(roster));
        compilation.add_member(moveset.name.value, ANIMPACK_MOVESET, moveset.name.at);
    }
}

} // namespace
} // namespace animc::native

void animc::compile_native(Compilation& compilation) {
    auto document = parse(compilation.report,
                          [&](FormatErrors& errors) { return native::parse_anim_yaml(compilation.data, errors); });
    if (!document) {
        return;
    }
    compilation.prefix = document->prefix.value_or(compilation.prefix);
    const native::FullNames in_full(*document, compilation.prefix);
    native::complete_follow_ups(*document, in_full);
    native::add_sprites(*document, compilation);
    for (const native::Skeleton& skeleton : document->skeletons) {
        native::add_skeleton(skeleton, compilation);
    }
    native::add_motions(*document, compilation);
    native::add_movesets(*document, in_full, compilation);
    compilation.unit.extensions = std::move(document->extensions);
    if (compilation.asset_count() == 0 && compilation.unit.extensions.empty() && !document->image &&
        document->images.empty()) {
        compilation.report(Rule::skipped_file, {}, "the file defines nothing");
    }
}
