#include "compiler/renderware/hierarchy.hpp"

#include "formats/common/text.hpp"

#include <set>
#include <utility>

namespace animc::renderware {
namespace {

std::string label(const BoneDraft& bone) {
    return bone.name.empty() ? fmt::format("bone {}", bone.id) : fmt::format("`{}`", trim(bone.name));
}

std::vector<BoneDraft> frames_as_bones(const Clump& clump) {
    std::vector<BoneDraft> bones;
    bones.reserve(clump.frames.size());
    for (const Frame& frame : clump.frames) {
        const Parent parent = frame.parent < 0 ? Parent() : static_cast<std::size_t>(frame.parent);
        bones.push_back({.name = frame.name, .parent = parent, .local = to_matrix(frame.local), .at = frame.at});
    }
    return bones;
}

/// Resolves the hierarchies of one clump.
class Resolver {
public:
    Resolver(const Clump& clump, std::span<const BoneDraft> frames, std::vector<Matrix> world, const Reporter& report)
        : clump_(clump), frames_(frames), world_(std::move(world)), links_(frames.size()), report_(report) {
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (const Parent parent = frames[frame].parent) {
                links_[frame].sibling = std::exchange(links_[*parent].child, frame);
            }
        }
    }

    [[nodiscard]] std::vector<BoneDraft> resolve(std::size_t root, bool is_only_one) {
        const std::vector<Node>& nodes = clump_.frames[root].nodes;
        const std::vector<Parent> frame_of = match_frames(root);
        std::vector<BoneDraft> bones;
        bones.reserve(nodes.size());
        for (const Node& node : nodes) {
            const Parent frame = frame_of[bones.size()];
            bones.push_back(
                {.id = node.id, .name = frame ? frames_[*frame].name : "", .flags = node.flags, .at = node.at});
        }
        follow_flags(bones);
        const std::optional<std::vector<Matrix>> binds = apply_skin(find_skin(root, is_only_one), bones);
        compare_with_frames(frame_of, binds.has_value(), bones);
        const auto model_of = [&](std::size_t bone) {
            return binds ? &(*binds)[bone] : frame_of[bone] ? &world_[*frame_of[bone]] : nullptr;
        };
        for (std::size_t index = 0; index < bones.size(); ++index) {
            const Matrix* const model = model_of(index);
            if (model == nullptr) {
                continue;
            }
            // A bone with no frame sits on its parent, so the nearest ancestor with a place is what counts.
            Parent above = bones[index].parent;
            for (std::size_t steps = bones.size(); above && model_of(*above) == nullptr && steps > 0; --steps) {
                above = bones[*above].parent;
            }
            if (!above || model_of(*above) == nullptr) {
                bones[index].local = *model;
            } else if (binds) {
                bones[index].local = composed(to_matrix(*bones[*above].inverse_bind), *model);
            } else {
                const std::optional<Matrix> to_parent = inverted(*model_of(*above));
                bones[index].local = to_parent ? composed(*to_parent, *model) : frames_[*frame_of[index]].local;
            }
        }
        return bones;
    }

private:
    struct Links {
        Parent child, sibling;
        Parent bone; // while one hierarchy is compared
    };

    /// By id, among the table's own frame and its descendants. Nodes that share an id take such frames in turn.
    [[nodiscard]] std::vector<Parent> match_frames(std::size_t root) const {
        struct Candidate {
            std::int32_t id;
            std::uint32_t frame;
            std::uint32_t askers = 0; // on the first of an id: the nodes that have had it so far
        };
        const std::vector<Node>& nodes = clump_.frames[root].nodes;
        std::vector<Candidate> candidates;
        candidates.reserve(nodes.size() + 1);
        candidates.push_back({clump_.frames[root].id, to_u32(root)});
        for (std::size_t next = 0; next < candidates.size(); ++next) {
            for (Parent child = links_[candidates[next].frame].child; child; child = links_[*child].sibling) {
                candidates.push_back({clump_.frames[*child].id, to_u32(*child)});
            }
        }
        std::ranges::sort(candidates, {},
                          [](const Candidate& one) { return (std::int64_t{one.id} << 32U) + one.frame; });
        std::set<std::int32_t> ids_without_frames;
        std::vector<Parent> frame_of;
        frame_of.reserve(nodes.size());
        for (const Node& node : nodes) {
            const auto first = std::ranges::lower_bound(candidates, node.id, {}, &Candidate::id);
            const bool has_frames = node.id != -1 && first != candidates.end() && first->id == node.id;
            const std::ptrdiff_t turn = has_frames ? first->askers++ : 0;
            if (has_frames ? turn > 0 : node.id != -1 && !ids_without_frames.insert(node.id).second) {
                report_(Rule::rw_duplicate_id, node.at, "a second bone has the id {}, so tracks reach only one of them",
                        node.id);
            }
            if (has_frames && turn < candidates.end() - first && first[turn].id == node.id) {
                frame_of.emplace_back(first[turn].frame);
            } else {
                frame_of.emplace_back();
                report_(Rule::rw_node_without_frame, node.at,
                        "no frame in the hierarchy is left for the bone with id {}", node.id);
            }
        }
        return frame_of;
    }

    void follow_flags(std::vector<BoneDraft>& bones) const {
        // The last leaf pops this first entry.
        std::vector<Parent> stack{std::nullopt};
        Parent current;
        for (std::size_t index = 0; index < bones.size(); ++index) {
            BoneDraft& bone = bones[index];
            bone.parent = current;
            if (index > 0 && !current) {
                report_(Rule::rw_second_root, bone.at, "the node flags make {} a second root", label(bone));
            }
            if ((bone.flags & push_flag) != 0) {
                stack.push_back(current);
            }
            if ((bone.flags & pop_flag) == 0) {
                current = index;
            } else if (stack.empty()) {
                report_(Rule::rw_flag_underflow, bone.at, "{} pops a parent, but none is left on the stack",
                        label(bone));
                current.reset();
            } else {
                current = stack.back();
                stack.pop_back();
            }
        }
    }

    /// Steps from `frame` up to the nearest frame that is `other` or above it.
    [[nodiscard]] std::size_t steps_to_meet(std::size_t frame, std::size_t other) const {
        std::set<std::size_t> above_other;
        for (Parent step = other; step; step = frames_[*step].parent) {
            above_other.insert(*step);
        }
        std::size_t steps = 0;
        for (Parent step = frame; step && !above_other.contains(*step); step = frames_[*step].parent) {
            ++steps;
        }
        return steps;
    }

    /// A file does not say which hierarchy a skin is for. Take one that fits, from the atomic nearest in the tree.
    [[nodiscard]] const Skin* find_skin(std::size_t root, bool is_only_one) const {
        const auto rank = [&](const Skin& skin) {
            const std::size_t distance = is_only_one ? 0 : steps_to_meet(root, skin.frame.value_or(0));
            return std::pair(skin.inverse_binds.size() != clump_.frames[root].nodes.size(), distance);
        };
        const auto best = std::ranges::min_element(clump_.skins, {}, rank);
        return best == clump_.skins.end() || (rank(*best).first && !is_only_one) ? nullptr : &*best;
    }

    /// Gives each bone's bind transform, if the skin is usable.
    std::optional<std::vector<Matrix>> apply_skin(const Skin* skin, std::vector<BoneDraft>& bones) const {
        if (skin == nullptr) {
            return std::nullopt;
        }
        if (skin->inverse_binds.size() != bones.size()) {
            report_(Rule::rw_skin_mismatch, skin->at, "the skin has {} and the hierarchy {}, so the skin is left out",
                    counted(skin->inverse_binds.size(), "bone"), bones.size());
            return std::nullopt;
        }
        std::vector<Matrix> binds;
        binds.reserve(bones.size());
        for (const Affine& inverse_bind : skin->inverse_binds) {
            const std::optional<Matrix> bind = inverted(to_matrix(inverse_bind));
            if (!bind) {
                report_(Rule::rw_skin_mismatch, skin->at,
                        "the matrix of {} cannot be inverted, so the skin is left out", label(bones[binds.size()]));
                return std::nullopt;
            }
            binds.push_back(*bind);
        }
        for (std::size_t index = 0; index < bones.size(); ++index) {
            bones[index].inverse_bind = skin->inverse_binds[index];
        }
        return binds;
    }

    /// The flags win for a skinned model, and the frames for any other.
    void compare_with_frames(std::span<const Parent> frame_of, bool is_skinned, std::vector<BoneDraft>& bones) {
        const auto mark_frames = [&](bool are_bones) {
            for (std::size_t index = 0; index < bones.size(); ++index) {
                if (frame_of[index]) {
                    links_[*frame_of[index]].bone = are_bones ? Parent(index) : std::nullopt;
                }
            }
        };
        mark_frames(true);
        const auto spell = [&bones](Parent parent) { return parent ? label(bones[*parent]) : "none"; };
        for (std::size_t index = 0; index < bones.size(); ++index) {
            if (!frame_of[index]) {
                continue;
            }
            Parent above = frames_[*frame_of[index]].parent;
            while (above && !links_[*above].bone) {
                above = frames_[*above].parent;
            }
            BoneDraft& bone = bones[index];
            const Parent by_frames = above ? links_[*above].bone : std::nullopt;
            if (by_frames != bone.parent && (!bone.parent || frame_of[*bone.parent])) {
                report_(Rule::rw_parent_mismatch, bone.at,
                        "the parent of {} is {} by its flags and {} by its frame; the {}", label(bone),
                        spell(bone.parent), spell(by_frames),
                        is_skinned ? "flags win, as the model is skinned" : "frame wins, as the model has no skin");
                bone.parent = is_skinned ? bone.parent : by_frames;
            }
        }
        mark_frames(false);
    }

    const Clump& clump_;
    std::span<const BoneDraft> frames_;
    std::vector<Matrix> world_;
    std::vector<Links> links_;
    const Reporter& report_;
};

} // namespace

std::vector<std::vector<BoneDraft>> resolve_skeletons(const Clump& clump, const Reporter& report) {
    std::vector<std::vector<BoneDraft>> skeletons;
    std::vector<BoneDraft> frames = frames_as_bones(clump);
    const auto count = std::ranges::count_if(clump.frames, [](const Frame& frame) { return !frame.nodes.empty(); });
    if (count == 0 && !frames.empty()) {
        skeletons.push_back(std::move(frames));
    } else if (std::optional<std::vector<Matrix>> world = model_transforms(frames, report)) {
        Resolver resolver(clump, frames, std::move(*world), report);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (!clump.frames[frame].nodes.empty()) {
                skeletons.push_back(resolver.resolve(frame, count == 1));
            }
        }
    }
    return skeletons;
}

} // namespace animc::renderware
