#include "compiler/renderware/hierarchy.hpp"

#include "formats/common/text.hpp"

#include <set>
#include <utility>

namespace animc::renderware {
namespace {

/// Each one takes a pass over its clump's frames.
constexpr std::ptrdiff_t most_hierarchies = 256;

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
        order_.reserve(frames.size());
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (const Parent parent = frames[frame].parent) {
                links_[frame].sibling = std::exchange(links_[*parent].child, frame);
            } else {
                order_.push_back(frame);
            }
        }
        add_descendants(order_);
    }

    [[nodiscard]] std::vector<BoneDraft> resolve(std::size_t root, bool is_only_one) const {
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
        // A bone with no frame sits on its parent, which comes before it, as only its flags can give it one.
        std::vector<Parent> placed(bones.size());
        for (std::size_t index = 0; index < bones.size(); ++index) {
            const Parent parent = bones[index].parent;
            placed[index] = model_of(index) != nullptr ? Parent(index) : parent ? placed[*parent] : Parent();
        }
        for (std::size_t index = 0; index < bones.size(); ++index) {
            const Matrix* const model = model_of(index);
            if (model == nullptr) {
                continue;
            }
            const Parent above = bones[index].parent ? placed[*bones[index].parent] : Parent();
            if (!above) {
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
    };

    /// Parents come before their children.
    void add_descendants(std::vector<std::size_t>& frames) const {
        for (std::size_t next = 0; next < frames.size(); ++next) {
            for (Parent child = links_[frames[next]].child; child; child = links_[*child].sibling) {
                frames.push_back(*child);
            }
        }
    }

    /// Gives each frame without a value that of the nearest frame above it with one.
    void inherit(std::span<std::optional<std::size_t>> by_frame) const {
        for (const std::size_t frame : order_) {
            if (const Parent parent = frames_[frame].parent; parent && !by_frame[frame]) {
                by_frame[frame] = by_frame[*parent];
            }
        }
    }

    /// By id, among the table's own frame and its descendants. Nodes that share an id take such frames in turn.
    [[nodiscard]] std::vector<Parent> match_frames(std::size_t root) const {
        struct Candidate {
            std::int32_t id;
            std::uint32_t frame;
            std::uint32_t askers = 0; // on the first of an id: the nodes that have had it so far
        };
        const std::vector<Node>& nodes = clump_.frames[root].nodes;
        std::vector<std::size_t> branch;
        branch.reserve(nodes.size() + 1);
        branch.push_back(root);
        add_descendants(branch);
        std::vector<Candidate> candidates(branch.size());
        std::ranges::transform(branch, candidates.begin(), [this](std::size_t frame) {
            return Candidate{clump_.frames[frame].id, to_u32(frame)};
        });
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

    /// For each frame, the steps from `root` up to the nearest frame that is it or above it. None in another tree.
    [[nodiscard]] std::vector<std::optional<std::size_t>> steps_to_meet(std::size_t root) const {
        std::vector<std::optional<std::size_t>> steps(frames_.size());
        std::size_t count = 0;
        for (Parent frame = root; frame; frame = frames_[*frame].parent) {
            steps[*frame] = count++;
        }
        inherit(steps);
        return steps;
    }

    /// A file does not say which hierarchy a skin is for. Take one that fits, from the atomic nearest in the tree.
    [[nodiscard]] const Skin* find_skin(std::size_t root, bool is_only_one) const {
        const auto steps = is_only_one ? std::vector<std::optional<std::size_t>>() : steps_to_meet(root);
        const auto rank = [&](const Skin& skin) {
            const std::size_t distance = is_only_one ? 0 : steps[skin.frame.value_or(0)].value_or(SIZE_MAX);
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
    void compare_with_frames(std::span<const Parent> frame_of, bool is_skinned, std::vector<BoneDraft>& bones) const {
        std::vector<Parent> bone_at(frames_.size());
        for (std::size_t index = 0; index < bones.size(); ++index) {
            if (frame_of[index]) {
                bone_at[*frame_of[index]] = index;
            }
        }
        inherit(bone_at);
        const auto spell = [&bones](Parent parent) { return parent ? label(bones[*parent]) : "none"; };
        for (std::size_t index = 0; index < bones.size(); ++index) {
            if (!frame_of[index]) {
                continue;
            }
            const Parent above = frames_[*frame_of[index]].parent;
            BoneDraft& bone = bones[index];
            const Parent by_frames = above ? bone_at[*above] : std::nullopt;
            if (by_frames != bone.parent && (!bone.parent || frame_of[*bone.parent])) {
                report_(Rule::rw_parent_mismatch, bone.at,
                        "the parent of {} is {} by its flags and {} by its frame; the {}", label(bone),
                        spell(bone.parent), spell(by_frames),
                        is_skinned ? "flags win, as the model is skinned" : "frame wins, as the model has no skin");
                bone.parent = is_skinned ? bone.parent : by_frames;
            }
        }
    }

    const Clump& clump_;
    std::span<const BoneDraft> frames_;
    std::vector<Matrix> world_;
    std::vector<Links> links_;
    std::vector<std::size_t> order_; // of the frames, parents first
    const Reporter& report_;
};

} // namespace

std::vector<std::vector<BoneDraft>> resolve_skeletons(const Clump& clump, const Reporter& report) {
    std::vector<std::vector<BoneDraft>> skeletons;
    std::vector<BoneDraft> frames = frames_as_bones(clump);
    const auto count = std::ranges::count_if(clump.frames, [](const Frame& frame) { return !frame.nodes.empty(); });
    if (count > most_hierarchies) {
        report(Rule::over_limit, frames[0].at, "the clump has {} hierarchies, past the limit of {}", count,
               most_hierarchies);
    } else if (count == 0 && !frames.empty()) {
        skeletons.push_back(std::move(frames));
    } else if (std::optional<std::vector<Matrix>> world = model_transforms(frames, report)) {
        const Resolver resolver(clump, frames, std::move(*world), report);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (!clump.frames[frame].nodes.empty()) {
                skeletons.push_back(resolver.resolve(frame, count == 1));
            }
        }
    }
    return skeletons;
}

} // namespace animc::renderware
