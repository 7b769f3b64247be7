#include "formats/oni/binary_animation.hpp"

#include <numbers>

namespace animc::oni {
namespace {

/// Where a TRAM keeps the raw offset of each of its arrays.
enum class Part : std::size_t {
    heights = 0x04,
    velocities = 0x08,
    attacks = 0x0C,
    self_damage = 0x10,
    blurs = 0x14,
    shortcuts = 0x18,
    throw_source = 0x1C,
    footsteps = 0x20,
    particles = 0x24,
    positions = 0x28,
    rotations = 0x2C,
    sounds = 0x30,
    extents = 0x134
};

constexpr float turn = 2 * std::numbers::pi_v<float>;

template <typename Stored> float hundredths(ByteReader& in) {
    return static_cast<float>(in.read<Stored>()) / 100;
}

template <typename Stored> Quaternion read_quaternion(ByteReader& in, float one) {
    const auto [x, y, z, w] = in.read<std::array<Stored, 4>>();
    return {x / one, y / one, z / one, -w / one};
}

class AnimationParser {
public:
    AnimationParser(ByteReader in, std::string_view raw, Allowance& allowance)
        : start_(in), raw_(raw), allowance_(allowance) {}

    Animation parse(std::string name, const LinkReader& read_link) {
        result_.name = std::move(name);
        result_.at = start_.here();
        read_fields(read_link);
        read_frames();
        read_events();
        read_attacks();
        read_part(Part::throw_source, 1, [this](ByteReader& in, Span at) {
            Throw& source = result_.throw_source.emplace(Throw{{}, {0, at}, {0, at}, {0, at}});
            in.into(source.offset, source.angle.value, source.distance.value, source.target_type.value);
        });
        read_part(Part::rotations, 1, [this](ByteReader& in, Span at) { read_rotations(in, at); });
        return std::move(result_);
    }

private:
    [[nodiscard]] ByteReader field(std::size_t offset) const {
        ByteReader in = start_;
        in.skip(offset);
        return in;
    }

    template <typename Value> static void read_located(ByteReader& in, Located<Value>& field) {
        field.at = in.here();
        in.into(field.value);
    }

    /// Calls `read` for each record of an array, unless the array is absent.
    template <typename Read> void read_part(Part part, std::size_t count, Read read) {
        ByteReader pointer = field(static_cast<std::size_t>(part));
        const Span at = pointer.here();
        const auto offset = pointer.read<std::uint32_t>();
        ByteReader in(raw_, "the raw part that this field leads to", offset);
        try {
            for (; offset != 0 && count > 0; --count) {
                allowance_.spend(1, at);
                read(in, at);
            }
        } catch (const FormatError& error) {
            throw FormatError(error.fault(), at, "in {}, {}", result_.name, error.what());
        }
    }

    void read_fields(const LinkReader& read_link) {
        Animation& to = result_;
        ByteReader in = field(0x34);
        to.flags = in.read<std::uint32_t>() & ~1U; // Bit 0 is the game's mark for "loaded".
        to.direct[0] = read_link(in);
        to.direct[1] = read_link(in);
        in.into(to.used_bones, to.replaced_bones, to.final_rotation, to.direction, to.vocalization);
        in = field(0x130);
        in.into(extent_count_);
        in.skip(4);
        to.impact = in.text(16);
        in.into(to.hard_pause, to.soft_pause, sound_count_);
        in = field(0x156);
        in.into(to.frame_rate, key_size_);
        read_located(in, to.type);
        in.into(to.aiming_type, to.from_state, to.to_state, bone_count_);
        to.frame_count = in.read<std::uint16_t>();
        in.skip(2);
        read_located(in, to.variant);
        in.into(to.end_variant);
        to.atomic.at = in.here();
        in.into(to.atomic.first, to.atomic.last, to.end_blend, to.max_blend);
        read_located(in, to.action_frame);
        in.into(to.first_level);
        read_located(in, to.invulnerable_start);
        in.into(to.invulnerable_length, attack_count_, damage_count_, blur_count_, shortcut_count_, footstep_count_,
                particle_count_);
    }

    void read_frames() {
        Animation& to = result_;
        to.heights.at = to.body_extents.at = to.at;
        read_part(Part::heights, to.frame_count,
                  [&](ByteReader& in, Span) { in.into(to.heights.value.emplace_back()); });
        read_part(Part::velocities, to.frame_count,
                  [&](ByteReader& in, Span) { in.into(to.velocities.emplace_back()); });
        read_part(Part::positions, to.frame_count, [&](ByteReader& in, Span) {
            const Vector2 position{hundredths<std::int16_t>(in), hundredths<std::int16_t>(in)};
            to.position_offset = to.body_extents.value.empty() ? position : to.position_offset;
            to.body_extents.value.push_back({hundredths<std::uint16_t>(in), hundredths<std::int16_t>(in)});
        });
    }

    static FrameRange range(ByteReader& in, Span at) {
        return {in.read<std::uint16_t>(), in.read<std::uint16_t>(), at};
    }

    static FrameRange instant(ByteReader& in, Span at) {
        const auto frame = in.read<std::uint16_t>();
        return {frame, frame, at};
    }

    void read_events() {
        Animation& to = result_;
        read_part(Part::shortcuts, shortcut_count_, [&](ByteReader& in, Span) {
            to.shortcuts.push_back({in.read<std::uint16_t>(), in.read<std::uint16_t>(), in.read<std::uint32_t>() != 0});
        });
        read_part(Part::self_damage, damage_count_, [&](ByteReader& in, Span at) {
            const auto points = in.read<std::uint16_t>();
            to.self_damage.push_back({instant(in, at), points, ""});
        });
        read_part(Part::footsteps, footstep_count_, [&](ByteReader& in, Span at) {
            to.footsteps.push_back({instant(in, at), in.read<std::uint16_t>(), ""});
        });
        read_part(Part::sounds, sound_count_, [&](ByteReader& in, Span at) {
            const std::string name(in.text(32));
            to.sounds.push_back({instant(in, at), 0, name});
        });
        read_part(Part::particles, particle_count_, [&](ByteReader& in, Span at) {
            to.particles.push_back(
                {range(in, at), in.read<std::array<std::uint16_t, 2>>()[0], std::string(in.text(16))});
        });
        read_part(Part::blurs, blur_count_, [&](ByteReader& in, Span at) {
            const auto bones = in.read<std::uint32_t>();
            const FrameRange frames = range(in, at);
            const auto [lifetime, alpha, interval, padding] = in.read<std::array<std::uint8_t, 4>>();
            to.blurs.push_back({frames, bones, lifetime, alpha, interval});
        });
    }

    void read_attacks() {
        std::vector<Attack>& attacks = result_.attacks;
        read_part(Part::attacks, attack_count_, [&](ByteReader& in, Span at) {
            Attack& attack = attacks.emplace_back();
            in.into(attack.bones, attack.knockback, attack.flags, attack.damage);
            attack.frames = range(in, at);
            in.into(attack.hit_type, attack.hit_stun, attack.block_stun, attack.stagger, attack.priority);
            in.skip(4);
        });
        // OniSplit does not write each attack's first extent, but extents come in the attacks' order, and know their
        // frames.
        auto attack = attacks.begin();
        read_part(Part::extents, extent_count_, [&](ByteReader& in, Span) {
            const auto [frame, angle, length, padding] = in.read<std::array<std::uint16_t, 4>>();
            const Extent extent{static_cast<float>(angle) * turn / 65535, static_cast<float>(length) / 100,
                                hundredths<std::int16_t>(in), hundredths<std::int16_t>(in)};
            const auto takes = [frame = frame](const Attack& next) {
                return frame >= next.frames.first + next.extents.size() && frame <= next.frames.last;
            };
            if (const auto owner = std::find_if(attack, attacks.end(), takes); owner != attacks.end()) {
                (attack = owner)->extents.push_back(extent);
            }
        });
        if (!attacks.empty()) {
            result_.attack_ring = field(0x5C).array<float>(attack_ring_size);
        }
    }

    [[nodiscard]] Quaternion read_key(ByteReader& in) const {
        switch (key_size_) {
        case 6: {
            // Signed, as OniSplit has them, so that its XML and its binary agree.
            const auto [x, y, z] = in.read<std::array<std::int16_t, 3>>();
            constexpr float unit = turn / 65535;
            return from_euler({x * unit, y * unit, z * unit});
        }
        case 16: return read_quaternion<float>(in, 1);
        case 8: return read_quaternion<std::int16_t>(in, 32767);
        case 4: return read_quaternion<std::int8_t>(in, 127);
        default:
            throw FormatError(Fault::unsupported, {}, "keys are {} bytes long, where 4, 6, 8 and 16 are known",
                              key_size_);
        }
    }

    void read_rotations(ByteReader& in, Span at) {
        constexpr std::size_t most_bones = 32;
        if (bone_count_ > most_bones) {
            throw FormatError(Fault::over_limit, at, "there are {} bones, past Oni's limit of {}", bone_count_,
                              most_bones);
        }
        const std::size_t base = in.position();
        for (const std::uint16_t offset : in.array<std::uint16_t>(bone_count_)) {
            in.seek(base + offset);
            for (std::size_t frame = 0; frame < result_.frame_count; frame += result_.keys.back().frames) {
                allowance_.spend(1, at);
                const Quaternion rotation = read_key(in);
                const std::uint16_t gap = frame + 1 < result_.frame_count ? in.read<std::uint8_t>() : 1;
                result_.keys.push_back({gap, rotation});
            }
            result_.bone_ends.push_back({result_.keys.size(), at});
        }
    }

    ByteReader start_;
    std::string_view raw_;
    Allowance& allowance_;
    Animation result_;
    std::uint32_t extent_count_ = 0, sound_count_ = 0;
    std::uint16_t key_size_ = 0, bone_count_ = 0;
    std::uint8_t attack_count_ = 0, damage_count_ = 0, blur_count_ = 0;
    std::uint8_t shortcut_count_ = 0, footstep_count_ = 0, particle_count_ = 0;
};

} // namespace

Animation read_animation(std::string name, ByteReader in, std::string_view raw, const LinkReader& read_link,
                         Allowance& allowance) {
    return AnimationParser(in, raw, allowance).parse(std::move(name), read_link);
}

} // namespace animc::oni
