// Each writes the fields of one kind of asset, into an object that is open. docs/json.md lists them.
#pragma once

#include "pipeline/inspect/fields.hpp"
#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/inspect/spelling.hpp"
#include "pipeline/output/json.hpp"

namespace animc {

void dump_clip(const PackFile& pack, animpack_asset asset, Json& json);
void dump_bank(const PackFile& pack, animpack_asset asset, Json& json);
void dump_image(const PackFile& pack, animpack_asset asset, Json& json);
void dump_motion(const PackFile& pack, animpack_asset asset, Json& json);
void dump_skeleton(const PackFile& pack, animpack_asset asset, Json& json);
void dump_moveset(const PackFile& pack, animpack_asset asset, Json& json);

/// The first `count` steps of an OMF clip, or fewer if it ends.
void dump_omf_steps(const animpack_clip& clip, std::uint64_t count, Json& json);
/// The combat view at one time, and a motion's pose or a clip's picture.
void dump_moment(const animpack_timeline& timeline, double seconds, Json& json);

void dump_tags(const animpack_clip& clip, std::uint32_t frame, Json& json);
void dump_hit_points(std::span<const animpack_hit_point> points, Json& json);
void dump_flags(std::uint32_t flags, Json& json);
/// A list of names for a set, and else one name.
void dump_named(std::string_view key, Named named, Json& json);

} // namespace animc
