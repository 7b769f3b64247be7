#include "compiler/codec/playable.hpp"

#include "compiler/model/content.hpp"
#include "runtime/motion/bake.hpp"
#include "runtime/motion/keys.hpp"

#include <stdexcept>

namespace animc::codec {
namespace {

std::vector<std::uint8_t> with_overrun(std::span<const std::uint8_t> coded) {
    std::vector<std::uint8_t> padded(coded.size() + pack::coded_overrun);
    std::ranges::copy(coded, padded.begin());
    return padded;
}

} // namespace

std::size_t baked_size(std::span<const std::uint8_t> coded) {
    // Only the groups' shapes are read. They come first, so all but the shortest keys are their own overrun.
    if (coded.size() > pack::coded_overrun) {
        if (const std::optional<std::size_t> size = pack::baked_size(coded.first(coded.size() - pack::coded_overrun))) {
            return *size;
        }
    }
    return pack::baked_size({with_overrun(coded).data(), coded.size()}).value_or(0);
}

Playable::Playable(std::span<const std::uint8_t> coded, const Rig& rig) {
    const std::vector<std::uint8_t> padded = with_overrun(coded);
    coded = std::span(padded).first(coded.size());
    const std::optional<std::size_t> size = pack::baked_size(coded);
    size_ = size.value_or(0);
    baked_ = std::make_unique_for_overwrite<std::byte[]>(size_); // NOLINT(modernize-avoid-c-arrays)
    if (!size || !pack::bake(coded, rig.tracks, {baked_.get(), size_})) {
        throw std::length_error("a motion's keys are damaged, or larger than the limit of 1 GiB");
    }
    motion_.tracks = rig.tracks.data();
    motion_.track_count = to_u32(rig.tracks.size());
    motion_.bone_count = to_u32(rig.bones.size());
    pack::set_keys(motion_, {baked_.get(), baked_.get() + size_, rig.bones.data(), rig.rest.data()});
}

} // namespace animc::codec
