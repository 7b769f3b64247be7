// Like the games, this goes by counts: the sizes of whole packages and clips are often wrong.
#include "formats/renderware/ifp.hpp"

#include "formats/common/byte_reader.hpp"

namespace animc::renderware {
namespace {

constexpr std::size_t name_size = 24;

/// Reads an ANPK section's header, and returns its size, padded to 4 bytes.
std::size_t enter_section(ByteReader& in, std::string_view tag) {
    const Span at = in.here();
    if (in.take(4) != tag) {
        throw malformed(at, "expected a {} section", tag);
    }
    return (std::size_t{in.read<std::uint32_t>()} + 3) / 4 * 4;
}

std::uint32_t read_info_count(ByteReader& in) {
    const std::size_t size = enter_section(in, "INFO");
    const std::size_t end = in.position() + size;
    const auto count = in.read<std::uint32_t>();
    in.seek(std::max(end, in.position()));
    return count;
}

void read_anpk_keys(ByteReader& in, std::uint32_t count, Track& track) {
    const Span at = in.here();
    const std::string_view tag = in.take(4);
    in.skip(4);
    if (tag != "KR00" && tag != "KRT0" && tag != "KRTS") {
        throw malformed(at, "expected a KR00, KRT0 or KRTS section");
    }
    track.translates = tag != "KR00";
    in.require(count, 20);
    track.keys.resize(count);
    for (Key& key : track.keys) {
        const auto [x, y, z, w] = in.read<Quaternion>();
        key.rotation = {-x, -y, -z, w};
        if (track.translates) {
            in.into(key.translation);
        }
        in.skip(tag[3] == 'S' ? sizeof(Vector3) : 0); // The games drop scale.
        in.into(key.seconds);
    }
}

void read_anpk_clip(ByteReader& in, Clip& clip) {
    clip.name = in.text(enter_section(in, "NAME"));
    enter_section(in, "DGAN");
    const std::uint32_t track_count = read_info_count(in);
    in.require(track_count, 48);
    clip.tracks.resize(track_count);
    for (Track& track : clip.tracks) {
        track.at = in.here();
        enter_section(in, "CPAN");
        const std::size_t size = enter_section(in, "ANIM");
        const std::size_t end = in.position() + size;
        track.name = in.text(28);
        const auto key_count = in.read<std::uint32_t>();
        // The longer form has links to other tracks where this one has the id.
        constexpr std::size_t size_with_id = 44;
        track.bone_id = size == size_with_id ? in.read<std::array<std::int32_t, 3>>()[2] : -1;
        in.seek(std::max(end, in.position()));
        track.keys.clear();
        if (key_count > 0) {
            read_anpk_keys(in, key_count, track);
        }
    }
}

template <std::size_t Count> std::array<float, Count> read_fixed_point(ByteReader& in, float one) {
    std::array<float, Count> values{};
    std::ranges::transform(in.read<std::array<std::int16_t, Count>>(), values.begin(),
                           [one](float value) { return value / one; });
    return values;
}

void read_anp3_track(ByteReader& in, Track& track) {
    track.at = in.here();
    track.name = in.text(name_size);
    const auto key_type = in.read<std::uint32_t>();
    const auto count = in.read<std::uint32_t>();
    in.into(track.bone_id);
    if ((key_type < 1 || key_type > 4) && count > 0) {
        throw malformed(track.at, "track `{}` has the key type {}, where 1 to 4 exist", track.name, key_type);
    }
    track.translates = key_type % 2 == 0;
    in.require(count, 10);
    track.keys.resize(count);
    for (Key& key : track.keys) {
        if (key_type <= 2) {
            in.into(key.rotation, key.seconds);
            key.translation = track.translates ? in.read<Vector3>() : Vector3{};
        } else {
            key.rotation = read_fixed_point<4>(in, 4096);
            key.seconds = read_fixed_point<1>(in, 60)[0];
            key.translation = track.translates ? read_fixed_point<3>(in, 1024) : Vector3{};
        }
    }
}

void read_anp3_clip(ByteReader& in, bool has_totals, Clip& clip) {
    clip.name = in.text(name_size);
    const auto track_count = in.read<std::uint32_t>();
    in.skip(has_totals ? 8 : 0);
    in.require(track_count, 36);
    clip.tracks.resize(track_count);
    for (Track& track : clip.tracks) {
        read_anp3_track(in, track);
    }
}

} // namespace

IfpReader::IfpReader(std::string_view bytes) : bytes_(bytes), variant_(bytes.substr(0, 4)) {
    if (variant_ == "ANCT" || variant_ == "Z2HM" || variant_ == "MH2Z") {
        throw FormatError(Fault::foreign, {}, "it is a Manhunt animation package, which is another format than GTA's");
    }
    if (variant_ == "ANLF") {
        ByteReader in(bytes, "the header", 8);
        packages_left_ = in.read<std::uint32_t>();
        position_ = in.position();
        variant_ = "ANPK";
    } else if (variant_ != "ANPK" && variant_ != "ANP2" && variant_ != "ANP3") {
        throw FormatError(Fault::foreign, {}, "it does not start with ANPK, ANP2 or ANP3");
    }
}

bool IfpReader::next(Clip& clip) {
    ByteReader in(bytes_, "the header", position_);
    for (; clips_left_ == 0; --packages_left_) {
        if (packages_left_ == 0) {
            return false;
        }
        enter_section(in, variant_);
        in.skip(variant_ == "ANPK" ? 0 : name_size);
        clips_left_ = variant_ == "ANPK" ? read_info_count(in) : in.read<std::uint32_t>();
    }
    in.describe("a clip");
    clip.at = in.here();
    if (variant_ == "ANPK") {
        read_anpk_clip(in, clip);
    } else {
        read_anp3_clip(in, variant_ == "ANP3", clip);
    }
    --clips_left_;
    position_ = in.position();
    return true;
}

} // namespace animc::renderware
