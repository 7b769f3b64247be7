#include "tests/support/ase_file.hpp"

#include "tests/support/packed.hpp"

#include <zlib.h>

namespace animc::test::ase {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;

std::string text(const std::string& characters) {
    return packed(count_of<U16>(characters)) + characters;
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string result(size, '\0');
    compress(reinterpret_cast<Bytef*>(result.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return result.substr(0, size);
}

std::string sized(const std::string& rest) {
    return packed(count_of<U32>(rest) + 4) + rest;
}

std::string any_cel(Place place, U16 kind, const std::string& rest) {
    return chunk(0x2005,
                 fixed_field(packed(place.layer, place.x, place.y, place.opacity, kind, place.z_index), 16) + rest);
}

} // namespace

std::string File::bytes() const {
    constexpr U16 default_duration = 70;
    std::string rest = fixed_field(packed(U16{0xA5E0}, count_of<U16>(frames), width, height, depth, flags,
                                          default_duration, std::uint64_t{}, transparent_index),
                                   124);
    for (const auto& [chunks, duration] : frames) {
        std::string frame =
            packed(U16{0xF1FA}, count_of<U16>(chunks), duration, U16{}, has_old_counts ? 0 : count_of<U32>(chunks));
        for (const std::string& bytes : chunks) {
            frame += bytes;
        }
        rest += sized(frame);
    }
    return sized(rest);
}

std::string rgba(const Colors& colors) {
    std::string bytes;
    for (const U32 color : colors) {
        bytes += packed(__builtin_bswap32(color));
    }
    return bytes;
}

std::string chunk(U16 type, const std::string& body) {
    return sized(packed(type) + body);
}

std::string layer(const Layer& layer) {
    return chunk(0x2004,
                 fixed_field(packed(layer.flags, layer.kind, layer.level, U32{}, layer.mode, layer.opacity), 16) +
                     text(layer.name) + (layer.kind == 2 ? packed(U32{}) : ""));
}

std::string cel(Place place, U16 width, U16 height, const std::string& pixels, bool compressed) {
    return any_cel(place, compressed ? 2 : 0, packed(width, height) + (compressed ? deflated(pixels) : pixels));
}

std::string link(Place place, U16 frame) {
    return any_cel(place, 1, packed(frame));
}

std::string tilemap(Place place, U16 width, const std::vector<U32>& tiles) {
    const std::string head =
        packed(width, static_cast<U16>(tiles.size() / width), U16{32}, 0x1FFFFFFFU, 1U << 31U, 1U << 30U, 1U << 29U);
    return any_cel(place, 3,
                   fixed_field(head, 32) + deflated({reinterpret_cast<const char*>(tiles.data()), 4 * tiles.size()}));
}

std::string tileset(U16 side, const Colors& pixels) {
    const std::string data = deflated(rgba(pixels));
    return chunk(0x2023, fixed_field(packed(0U, 6U, count_of<U32>(pixels) / side / side, side, side), 32) +
                             text("tiles") + packed(count_of<U32>(data)) + data);
}

std::string palette(const Colors& colors) {
    std::string body = fixed_field(packed(count_of<U32>(colors), 0U, count_of<U32>(colors) - 1), 20);
    for (const U32 color : colors) {
        body += packed(U16{1}) + rgba({color}) + text("a name");
    }
    return chunk(0x2019, body);
}

std::string tags(const std::vector<Tag>& list) {
    std::string body = fixed_field(packed(count_of<U16>(list)), 10);
    for (const Tag& tag : list) {
        body +=
            fixed_field(packed(tag.from, tag.to, tag.direction, tag.repeat), 13) + rgba({0x10203000}) + text(tag.name);
    }
    return chunk(0x2018, body);
}

std::string user_data(const std::string& characters, U32 color) {
    return chunk(0x2020, packed(3U) + text(characters) + rgba({color}));
}

std::string slice(const std::string& name, const std::vector<std::vector<std::int32_t>>& keys, U32 flags) {
    std::string body = packed(count_of<U32>(keys), flags, 0U) + text(name);
    for (const std::vector<std::int32_t>& key : keys) {
        body.append(reinterpret_cast<const char*>(key.data()), 4 * key.size());
    }
    return chunk(0x2022, body);
}

} // namespace animc::test::ase
